#include "devices/ios/codec/lz4_blocks.h"

#include <lz4.h>

#include "devices/wire/bytes.h"

namespace frameowl::devices::ios {
namespace {

constexpr std::size_t kBlockSize = 65536;
constexpr std::uint64_t kBestRatio = 255;

[[noreturn]] void damaged_block() { bad_data(say("a damaged compressed message")); }

// A block may refer back into the blocks before it.
void append_block(std::string& plain, std::string_view block, std::size_t size) {
  if (size > kBestRatio * block.size()) damaged_block();
  const std::size_t start = plain.size();
  const std::size_t history = std::min(start, kBlockSize);
  plain.resize(start + size);
  char* out = plain.data() + start;
  const int count =
      LZ4_decompress_safe_usingDict(block.data(), out, static_cast<int>(block.size()), static_cast<int>(size),
                                    out - history, static_cast<int>(history));
  if (count != static_cast<int>(size)) damaged_block();
}

}  // namespace

std::string unpack_lz4_blocks(std::string_view packed, std::size_t limit) {
  FieldReader reader(packed, say("a compressed message"));
  const std::size_t total = reader.u32();
  check_length(total, limit, say("a compressed message"));
  std::string plain;
  for (std::string_view tag = reader.take(4); tag != "bv4$"; tag = reader.take(4)) {
    const std::size_t size = reader.u32();
    if (size > total - plain.size()) damaged_block();
    if (tag == "bv41") {
      append_block(plain, reader.take(reader.u32()), size);
    } else if (tag == "bv4-") {
      plain += reader.take(size);
    } else {
      damaged_block();
    }
  }
  if (plain.size() != total) damaged_block();
  return plain;
}

std::string pack_lz4_blocks(std::string_view plain) {
  std::string packed;
  append_le(packed, plain.size(), 4);
  LZ4_stream_t stream;
  LZ4_initStream(&stream, sizeof stream);
  std::string block(LZ4_COMPRESSBOUND(kBlockSize), '\0');
  for (std::size_t at = 0; at < plain.size(); at += kBlockSize) {
    const int size = static_cast<int>(std::min(kBlockSize, plain.size() - at));
    const int count = LZ4_compress_fast_continue(&stream, plain.data() + at, block.data(), size,
                                                 static_cast<int>(block.size()), 1);
    packed += "bv41";
    append_le(packed, size, 4);
    append_le(packed, count, 4);
    packed.append(block, 0, count);
  }
  return packed + "bv4$";
}

}  // namespace frameowl::devices::ios
