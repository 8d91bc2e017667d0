#pragma once

#include <cstdint>
#include <memory>

#include "base/byte_source.h"

namespace frameowl {

// Guards against small files that unpack to more than any trace. Real traces shrink 3 to 20 times.
constexpr std::uint64_t kMaxUnpackedBytes = std::uint64_t{16} << 30;
constexpr std::uint64_t kMaxUnpackRatio = 200;
constexpr std::uint64_t kUnpackRatioAppliesFrom = std::uint64_t{32} << 20;
constexpr int kMaxArchiveNesting = 3;

// Throws if `packed` bytes have grown to more than these limits allow.
void check_unpacked_size(std::uint64_t packed, std::uint64_t unpacked);

// What is inside a gzip, zstd, zip or tar file; any other source as it is. An archive must hold one file.
std::unique_ptr<ByteSource> unpack(std::unique_ptr<ByteSource> source);

}  // namespace frameowl
