#include "sim/app/screenshot.h"

#include <libdeflate.h>

#include <memory>

#include "devices/wire/bytes.h"

namespace frameowl::sim {
namespace {

constexpr int kWidth = 207;
constexpr int kHeight = 448;

std::string chunk(const std::string& type, const std::string& content) {
  const std::string body = type + content;
  std::string out;
  devices::append_be(out, content.size(), 4);
  out += body;
  devices::append_be(out, libdeflate_crc32(0, body.data(), body.size()), 4);
  return out;
}

// Diagonal hazard stripes that move with time, so that nobody takes it for a real screen.
std::string rows(Nanos time) {
  std::string pixels;
  for (int y = 0; y < kHeight; ++y) {
    pixels += '\0';  // No filter.
    for (int x = 0; x < kWidth; ++x) {
      pixels += (x + y + time / (50 * kMillisecond)) / 32 % 2 == 0 ? "\xF2\xB7\x05" : "\x26\x26\x30";
    }
  }
  return pixels;
}

// Left uncompressed, it takes several fragments, as a real screenshot does.
std::string png(const std::string& pixels) {
  const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
      libdeflate_alloc_compressor(0), libdeflate_free_compressor);
  std::string stream(libdeflate_zlib_compress_bound(compressor.get(), pixels.size()), '\0');
  stream.resize(
      libdeflate_zlib_compress(compressor.get(), pixels.data(), pixels.size(), stream.data(), stream.size()));
  std::string header;
  devices::append_be(header, kWidth, 4);
  devices::append_be(header, kHeight, 4);
  devices::append_be(header, 0x0802000000, 5);  // 8 bits for each of red, green and blue.
  return "\x89PNG\r\n\x1A\n" + chunk("IHDR", header) + chunk("IDAT", stream) + chunk("IEND", "");
}

}  // namespace

std::string screenshot_png(Nanos time) { return png(rows(time)); }

}  // namespace frameowl::sim
