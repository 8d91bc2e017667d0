#include "import/perfetto/decompress.h"

#include <fmt/core.h>
#include <libdeflate.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <memory>

#include "base/error.h"

namespace frameowl::perfetto {
namespace {

// Perfetto cuts these packets at 512 KB, compressed.
constexpr std::size_t kMaxDecompressedBytes = std::size_t{64} << 20;

enum class Outcome { kDone, kNeedsRoom, kDamaged };

Outcome inflate_zlib(std::string_view packed, std::string& out) {
  const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> inflater(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  std::size_t size = 0;
  const libdeflate_result result =
      libdeflate_zlib_decompress(inflater.get(), packed.data(), packed.size(), out.data(), out.size(), &size);
  if (result != LIBDEFLATE_SUCCESS) {
    return result == LIBDEFLATE_INSUFFICIENT_SPACE ? Outcome::kNeedsRoom : Outcome::kDamaged;
  }
  out.resize(size);
  return Outcome::kDone;
}

Outcome inflate_zstd(std::string_view packed, std::string& out) {
  const std::size_t size = ZSTD_decompress(out.data(), out.size(), packed.data(), packed.size());
  if (ZSTD_isError(size) != 0) {
    return ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall ? Outcome::kNeedsRoom : Outcome::kDamaged;
  }
  out.resize(size);
  return Outcome::kDone;
}

}  // namespace

std::optional<std::string> decompress(const Packet& packet) {
  if (packet.payload.empty()) return "";
  const auto inflate = packet.kind == Payload::kZlibPackets ? inflate_zlib : inflate_zstd;
  // Neither stream has to say how large it gets.
  for (std::size_t room = packet.payload.size() * 8;; room *= 4) {
    std::string out(std::min(room, kMaxDecompressedBytes), '\0');
    const Outcome outcome = inflate(packet.payload, out);
    if (outcome == Outcome::kDone) return out;
    if (outcome == Outcome::kDamaged) return std::nullopt;
    if (room >= kMaxDecompressedBytes) {
      throw Error(Error::Kind::kInput,
                  say("has a compressed packet that unpacks to more than the limit of {} MiB",
                      kMaxDecompressedBytes >> 20),
                  say("Perfetto writes no such packets. Record the trace again."));
    }
  }
}

}  // namespace frameowl::perfetto
