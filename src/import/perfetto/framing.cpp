#include "import/perfetto/framing.h"

#include <algorithm>

#include "base/error.h"
#include "import/perfetto/fields.h"
#include "import/perfetto/reader.h"

namespace frameowl::perfetto {
namespace {

constexpr char kPacketTag = 0x0A;

struct Header {
  enum Status { kPacket, kTooShort, kNoPacket };

  Status status = kNoPacket;
  std::size_t size = 0;
  std::uint64_t body_size = 0;
};

Header read_header(std::string_view bytes) {
  if (bytes.empty()) return {Header::kTooShort};
  if (bytes[0] != kPacketTag) return {};
  const char* at = bytes.data() + 1;
  try {
    const std::uint64_t body_size = protozero::decode_varint(&at, bytes.data() + bytes.size());
    return {Header::kPacket, static_cast<std::size_t>(at - bytes.data()), body_size};
  } catch (const protozero::end_of_buffer_exception&) {
    return {Header::kTooShort};
  } catch (const protozero::exception&) {
    return {};
  }
}

// Text that starts with a blank line starts like a packet, but has no control characters.
bool has_control_bytes(std::string_view bytes) {
  return std::ranges::any_of(bytes,
                             [](unsigned char c) { return c < ' ' && c != '\n' && c != '\r' && c != '\t'; });
}

}  // namespace

bool looks_like_trace(std::string_view head) {
  if (!head.starts_with(kPacketTag) || !has_control_bytes(head)) return false;
  const Header header = read_header(head);
  if (header.status != Header::kPacket) return header.status == Header::kTooShort;
  if (header.size + header.body_size < header.size || header.body_size >= head.size() - header.size)
    return true;
  return head[header.size + header.body_size] == kPacketTag;
}

bool ChunkReader::next(Chunk& chunk) {
  chunk.packets.clear();
  std::size_t used = 0;
  while (used == 0 && !ended_) {
    // Doubles while one packet is larger than the chunk.
    const std::size_t wanted = std::max(chunk_bytes_, 2 * unused_bytes_);
    const std::string_view bytes = source_.next(wanted, chunk.window);
    ended_ = bytes.size() < wanted;
    used = split(bytes, chunk.packets);
    unused_bytes_ = bytes.size() - used;
    source_.put_back(bytes.substr(used));
  }
  whole_bytes_ += used;
  return used > 0;
}

std::size_t ChunkReader::split(std::string_view bytes, std::vector<std::string_view>& packets) const {
  std::size_t used = 0;
  while (true) {
    const Header header = read_header(bytes.substr(used));
    if (header.status == Header::kTooShort) return used;
    if (header.status == Header::kNoPacket || header.body_size > kMaxPacketBytes) {
      const std::uint64_t offset = whole_bytes_ + used;
      throw Error(Error::Kind::kInput,
                  header.status == Header::kNoPacket
                      ? say("is corrupt: no packet starts at byte {}, where the one before ends", offset)
                      : say("is corrupt: the packet at byte {} is larger than the limit of {} MiB", offset,
                            kMaxPacketBytes >> 20),
                  say("Copy it again as binary (adb pull, not adb shell cat). To analyze the part before "
                      "the damage, keep its first {} bytes with head -c.",
                      offset));
    }
    if (header.body_size > bytes.size() - used - header.size) return used;
    packets.push_back(bytes.substr(used + header.size, header.body_size));
    used += header.size + header.body_size;
  }
}

}  // namespace frameowl::perfetto
