#include "devices/ios/codec/frames.h"

#include "devices/ios/codec/plist.h"
#include "devices/wire/bytes.h"
#include "model/raw_json.h"

namespace frameowl::devices::ios {
namespace {

constexpr std::size_t kMaxFrame = 4 << 20;
constexpr std::size_t kMuxHeaderSize = 16;
constexpr std::uint32_t kMuxVersion = 1;
constexpr std::uint32_t kMuxPlistType = 8;
constexpr std::string_view kTunnelMagic = "CDTunnel";
constexpr std::string_view kAfcMagic = "CFA6LPAA";
constexpr std::size_t kAfcHeaderSize = 40;
constexpr std::size_t kHttp2Window = 1 << 20;

RawValue read_dictionary(Stream& stream, std::uint64_t size, const Deadline& deadline) {
  check_length(size, kMaxFrame, say("a property list"));
  RawValue body = read_plist(stream.read(size, deadline));
  if (!body.has_keys()) bad_data(say("a property list that is not a dictionary"));
  return body;
}

}  // namespace

std::string encode_mux_frame(const MuxFrame& frame) {
  const std::string body = write_xml_plist(frame.body);
  std::string out;
  append_le(out, kMuxHeaderSize + body.size(), 4);
  append_le(out, kMuxVersion, 4);
  append_le(out, kMuxPlistType, 4);
  append_le(out, frame.tag, 4);
  return out + body;
}

MuxFrame read_mux_frame(Stream& stream, const Deadline& deadline) {
  const std::string header = stream.read(kMuxHeaderSize, deadline);
  FieldReader reader(header, say("a usbmuxd header"));
  const std::uint32_t size = reader.u32();
  if (size < kMuxHeaderSize || reader.u32() != kMuxVersion || reader.u32() != kMuxPlistType) {
    throw LinkError(kBadData, say("{} sent something that is not a usbmuxd message", stream.peer()));
  }
  return {reader.u32(), read_dictionary(stream, size - kMuxHeaderSize, deadline)};
}

std::string encode_plist_frame(const RawValue& body) {
  const std::string xml = write_xml_plist(body);
  std::string out;
  append_be(out, xml.size(), 4);
  return out + xml;
}

RawValue read_plist_frame(Stream& stream, const Deadline& deadline) {
  return read_dictionary(stream, load_be(stream.read(4, deadline)), deadline);
}

std::string encode_tunnel_frame(const RawValue& body) {
  const std::string json = to_json(body);
  std::string out(kTunnelMagic);
  append_be(out, json.size(), 2);
  return out + json;
}

RawValue read_tunnel_frame(Stream& stream, const Deadline& deadline) {
  if (stream.read(kTunnelMagic.size(), deadline) != kTunnelMagic) bad_data(say("no tunnel handshake"));
  std::optional<RawValue> body = parse_json(stream.read(load_be(stream.read(2, deadline)), deadline));
  if (!body) bad_data(say("a tunnel handshake that is not JSON"));
  return std::move(*body);
}

std::string encode_afc_frame(const AfcFrame& frame) {
  std::string out(kAfcMagic);
  append_le(out, kAfcHeaderSize + frame.arguments.size() + frame.bulk.size(), 8);
  append_le(out, kAfcHeaderSize + frame.arguments.size(), 8);
  append_le(out, frame.number, 8);
  append_le(out, frame.operation, 8);
  return out + frame.arguments + frame.bulk;
}

AfcFrame read_afc_frame(Stream& stream, const Deadline& deadline) {
  const std::string header = stream.read(kAfcHeaderSize, deadline);
  FieldReader reader(header, say("an AFC header"));
  const bool has_magic = reader.take(kAfcMagic.size()) == kAfcMagic;
  const std::uint64_t total = reader.u64();
  const std::uint64_t head = reader.u64();
  if (!has_magic || head < kAfcHeaderSize || head > total)
    bad_data(say("something that is not an AFC message"));
  check_length(total, kMaxFrame, say("an AFC message"));
  return {reader.u64(), static_cast<AfcFrame::Operation>(reader.u64()),
          stream.read(head - kAfcHeaderSize, deadline), stream.read(total - head, deadline)};
}

std::vector<std::string> split_afc_strings(std::string_view bytes) {
  std::vector<std::string> strings;
  while (!bytes.empty()) {
    strings.emplace_back(bytes.substr(0, bytes.find('\0')));
    bytes.remove_prefix(std::min(bytes.size(), strings.back().size() + 1));
  }
  return strings;
}

std::string encode_http2_frame(const Http2Frame& frame) {
  std::string out;
  std::string_view rest = frame.payload;
  do {
    const std::string_view piece = rest.substr(0, kHttp2FrameSize);
    append_be(out, piece.size(), 3);
    append_be(out, frame.type, 1);
    append_be(out, frame.flags, 1);
    append_be(out, frame.stream, 4);
    out += piece;
    rest.remove_prefix(piece.size());
  } while (!rest.empty());
  return out;
}

Http2Frame read_http2_frame(Stream& stream, const Deadline& deadline) {
  const std::string header = stream.read(9, deadline);
  const std::uint64_t size = load_be(header.substr(0, 3));
  check_length(size, kHttp2Window, say("an HTTP/2 frame"));
  Http2Frame frame{static_cast<Http2Frame::Type>(header[3]), static_cast<std::uint8_t>(header[4]),
                   static_cast<std::uint32_t>(load_be(header.substr(5)) & 0x7FFFFFFF),
                   stream.read(size, deadline)};
  if (frame.type == Http2Frame::kData && (frame.flags & Http2Frame::kPadded) != 0) {
    const std::size_t padding = load_be(frame.payload.substr(0, 1));
    if (padding >= size) bad_data(say("an HTTP/2 frame with too much padding"));
    frame.payload = frame.payload.substr(1, size - 1 - padding);
  }
  return frame;
}

std::string http2_greeting() {
  constexpr int kMaxStreams = 3;
  constexpr int kInitialWindow = 4;
  constexpr std::size_t kDefaultWindow = 65535;
  Http2Frame settings{Http2Frame::kSettings};
  append_be(settings.payload, kMaxStreams, 2);
  append_be(settings.payload, 100, 4);
  append_be(settings.payload, kInitialWindow, 2);
  append_be(settings.payload, kHttp2Window, 4);
  Http2Frame window{Http2Frame::kWindowUpdate};
  append_be(window.payload, kHttp2Window - kDefaultWindow, 4);
  return encode_http2_frame(settings) + encode_http2_frame(window);
}

}  // namespace frameowl::devices::ios
