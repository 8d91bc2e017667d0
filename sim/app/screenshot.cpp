#include "sim/app/screenshot.h"

#include <libdeflate.h>

#include <array>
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

// A list of cards that scrolls with time, under hazard stripes, so that nobody takes it for a real screen.
const char* colour_at(int x, int y, Nanos time) {
  constexpr int kBanner = 36;
  constexpr int kMargin = 14;
  constexpr int kCard = 110;
  constexpr std::array kCardColours = {"\x8C\x85\xE8", "\x6F\xB7\xD9", "\x7C\xC7\xA5"};
  if (y < kBanner) return (x + y) / 18 % 2 == 0 ? "\xF2\xB7\x05" : "\x26\x26\x30";
  const Nanos scrolled = y + time / (20 * kMillisecond);
  const bool in_card = x >= kMargin && x < kWidth - kMargin && scrolled % kCard >= kMargin;
  return in_card ? kCardColours.at(scrolled / kCard % kCardColours.size()) : "\xEC\xED\xF4";
}

std::string rows(Nanos time) {
  std::string pixels;
  for (int y = 0; y < kHeight; ++y) {
    pixels += '\0';  // No filter.
    for (int x = 0; x < kWidth; ++x) pixels += colour_at(x, y, time);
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
