#include "devices/ios/codec/dtx.h"

#include "devices/ios/codec/lz4_blocks.h"
#include "devices/wire/bytes.h"

namespace frameowl::devices::ios {
namespace {

const Message kDtxMessage = say("a DTX message");
const Message kDtxHeader = say("a DTX header");

constexpr std::uint32_t kMagic = 0x1F3D5B79;
constexpr std::size_t kHeaderSize = 32;
constexpr std::size_t kMaxHeaderSize = 4096;
constexpr std::size_t kFragmentSize = 65536 - kHeaderSize;
constexpr std::size_t kMaxPartials = 64;

void append_header(std::string& out, const DtxMessage& message, std::size_t index, std::size_t count,
                   std::size_t length) {
  append_le(out, kMagic, 4);
  append_le(out, kHeaderSize, 4);
  append_le(out, index, 2);
  append_le(out, count, 2);
  append_le(out, length, 4);
  append_le(out, message.id, 4);
  append_le(out, message.conversation, 4);
  append_le(out, message.channel, 4);
  append_le(out, message.wants_reply, 4);
}

std::string encode_body(const DtxMessage& message) {
  const bool compressed = message.kind == DtxKind::kCompressed;
  const std::string payload = compressed ? pack_lz4_blocks(message.payload) : message.payload;
  std::string body;
  append_le(body, compressed ? 0x0707 : static_cast<int>(message.kind), 4);
  append_le(body, message.arguments.size(), 4);
  append_le(body, message.arguments.size() + payload.size(), 8);
  return body + message.arguments + payload;
}

void decode_body(std::string_view body, DtxMessage& message) {
  FieldReader reader(body, kDtxMessage);
  message.kind = static_cast<DtxKind>(reader.u32() & 0xFF);
  const std::uint32_t arguments_size = reader.u32();
  FieldReader content(reader.take(reader.u64()), kDtxMessage);
  message.arguments = content.take(arguments_size);
  if (message.kind == DtxKind::kCompressed) {
    message.kind = DtxKind::kData;
    message.payload = unpack_lz4_blocks(content.rest(), kMaxDtxMessage);
  } else {
    message.payload = content.rest();
  }
}

}  // namespace

std::string encode_dtx(const DtxMessage& message) {
  const std::string body = encode_body(message);
  const std::size_t pieces = (body.size() + kFragmentSize - 1) / kFragmentSize;
  std::string out;
  append_header(out, message, 0, pieces == 1 ? 1 : pieces + 1, body.size());
  if (pieces == 1) return out + body;
  for (std::size_t i = 0; i < pieces; ++i) {
    const std::string_view piece = std::string_view(body).substr(i * kFragmentSize, kFragmentSize);
    append_header(out, message, i + 1, pieces + 1, piece.size());
    out += piece;
  }
  return out;
}

struct DtxDecoder::Header {
  explicit Header(std::string_view bytes) {
    FieldReader reader(bytes, kDtxHeader);
    if (reader.u32() != kMagic) bad_data(say("something that is not a DTX message"));
    size = reader.u32();
    index = reader.u16();
    count = reader.u16();
    length = reader.u32();
    message.id = reader.u32();
    message.conversation = reader.u32();
    message.channel = static_cast<std::int32_t>(reader.u32());
    message.wants_reply = (reader.u32() & 1) != 0;
    if (size < kHeaderSize || size > kMaxHeaderSize || index >= count) bad_data(say("a damaged DTX header"));
    check_length(length, kMaxDtxMessage, kDtxMessage);
  }

  // The first of several fragments only announces the total length.
  std::size_t body_size() const { return index == 0 && count > 1 ? 0 : length; }

  std::size_t size;
  std::uint16_t index;
  std::uint16_t count;
  std::size_t length;
  DtxMessage message;
};

void DtxDecoder::feed(std::string_view bytes) {
  buffer_.erase(0, used_);
  used_ = 0;
  buffer_ += bytes;
}

std::optional<DtxMessage> DtxDecoder::next() {
  while (buffer_.size() - used_ >= kHeaderSize) {
    const std::string_view rest = std::string_view(buffer_).substr(used_);
    Header header(rest);
    if (rest.size() < header.size + header.body_size()) break;
    const std::string_view body = rest.substr(header.size, header.body_size());
    used_ += header.size + body.size();
    if (header.count == 1) {
      decode_body(body, header.message);
    } else if (const std::optional<std::string> whole = join(header, body)) {
      decode_body(*whole, header.message);
    } else {
      continue;
    }
    return std::move(header.message);
  }
  return std::nullopt;
}

std::optional<std::string> DtxDecoder::join(const Header& header, std::string_view body) {
  const std::pair key(header.message.id, header.message.conversation);
  if (header.index == 0) {
    partials_[key] = {.total = header.length};
    std::size_t announced = 0;
    for (const auto& entry : partials_) announced += entry.second.total;
    check_length(announced, kMaxDtxMessage, say("unfinished DTX messages"));
    if (partials_.size() > kMaxPartials) bad_data(say("more than 64 unfinished DTX messages"));
    return std::nullopt;
  }
  const auto found = partials_.find(key);
  if (found == partials_.end() || found->second.next_fragment++ != header.index) {
    bad_data(say("a DTX fragment out of order"));
  }
  Partial& partial = found->second;
  partial.body += body;
  const bool last = header.index + 1 == header.count;
  if (last ? partial.body.size() != partial.total : partial.body.size() > partial.total) {
    bad_data(say("DTX fragments that do not add up to their message"));
  }
  if (!last) return std::nullopt;
  return std::move(partials_.extract(found).mapped().body);
}

}  // namespace frameowl::devices::ios
