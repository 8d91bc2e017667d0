#include "recording/packing.h"

#include <zstd.h>

#include "os/thread_slot.h"

namespace frameowl::recording {
namespace {

constexpr int kCompressionLevel = 1;
constexpr std::size_t kMostContentBytes = std::size_t{512} << 20;

}  // namespace

Packer::Packer() : context_(ZSTD_createCCtx(), ZSTD_freeCCtx) {}

std::string_view Packer::pack(std::string_view plain) {
  packed_.resize(ZSTD_compressBound(plain.size()));
  const std::size_t size = ZSTD_compressCCtx(context_.get(), packed_.data(), packed_.size(), plain.data(),
                                             plain.size(), kCompressionLevel);
  if (ZSTD_isError(size) != 0) throw std::bad_alloc();
  return {packed_.data(), size};
}

std::optional<std::string> unpacked(std::string_view packed) {
  static const ThreadSlot context([](void* own) { ZSTD_freeDCtx(static_cast<ZSTD_DCtx*>(own)); });
  if (context.get() == nullptr) context.set(ZSTD_createDCtx());
  const unsigned long long size = ZSTD_getFrameContentSize(packed.data(), packed.size());
  if (size > kMostContentBytes) return std::nullopt;
  std::string plain(size, '\0');
  if (ZSTD_decompressDCtx(static_cast<ZSTD_DCtx*>(context.get()), plain.data(), size, packed.data(),
                          packed.size()) != size) {
    return std::nullopt;
  }
  return plain;
}

}  // namespace frameowl::recording
