#include "devices/ios/link/service_discovery.h"

#include "base/text.h"
#include "devices/ios/codec/frames.h"
#include "devices/ios/codec/xpc.h"
#include "devices/ios/link/pairing.h"
#include "devices/wire/fault.h"

namespace frameowl::devices::ios {
namespace {

constexpr std::uint32_t kRootStream = 1;
constexpr std::uint32_t kReplyStream = 3;

std::string open_stream(std::uint32_t stream) {
  return encode_http2_frame({Http2Frame::kHeaders, Http2Frame::kEndHeaders, stream});
}

std::string data_frame(std::uint32_t stream, const XpcMessage& message) {
  return encode_http2_frame({Http2Frame::kData, 0, stream, encode_xpc(message)});
}

// The phone wants the second stream open before it is told that the first is.
std::string opening() {
  return std::string(kHttp2Preface) + http2_greeting() + open_stream(kRootStream) +
         data_frame(kRootStream, {.body = RawValue::dictionary()}) + open_stream(kReplyStream) +
         data_frame(kRootStream, {XpcMessage::kAlways | XpcMessage::kOpened}) +
         data_frame(kReplyStream, {XpcMessage::kAlways | XpcMessage::kHandshake});
}

XpcMessage introduction() {
  const RawValue properties =
      RawValue::dictionary({{"RemoteXPCVersionFlags", RawValue::unsigned_integer(0x0100000000000006)},
                            {"SensitivePropertiesVisible", true}});
  return {XpcMessage::kAlways | XpcMessage::kHasData, 1,
          RawValue::dictionary({{"MessageType", "Handshake"},
                                {"MessagingProtocolVersion", RawValue::unsigned_integer(7)},
                                {"UUID", RawValue::uuid(new_uuid().substr(20))},
                                {"Properties", properties},
                                {"Services", RawValue::dictionary()}})};
}

ServicePorts to_ports(const RawValue& services) {
  if (!services.has_keys()) bad_data(say("no list of services"));
  ServicePorts ports;
  for (std::size_t i = 0; i < services.keys().size(); ++i) {
    const std::uint16_t port = leading_number<std::uint16_t>(services.at(i)["Port"].text()).value_or(0);
    if (port != 0) ports[services.keys()[i].text()] = port;
  }
  return ports;
}

}  // namespace

// The list is far smaller than the opening window, so the window is never refilled.
ServicePorts discover_services(Stream stream, const LinkOptions& options) {
  const Deadline deadline = options.wait_limit.deadline();
  stream.write(opening(), deadline);
  bool introduced = false;
  std::string received;
  while (true) {
    const Http2Frame frame = read_http2_frame(stream, deadline);
    const bool wants_ack = (frame.flags & Http2Frame::kAck) == 0;
    if (frame.type == Http2Frame::kGoAway || frame.type == Http2Frame::kReset) {
      throw LinkError(kDisconnected, say("{} ended the conversation", stream.peer()));
    } else if (frame.type == Http2Frame::kPing && wants_ack) {
      stream.write(encode_http2_frame({frame.type, Http2Frame::kAck, 0, frame.payload}), deadline);
    } else if (frame.type == Http2Frame::kSettings && wants_ack) {
      stream.write(encode_http2_frame({frame.type, Http2Frame::kAck}), deadline);
      if (!std::exchange(introduced, true)) stream.write(data_frame(kRootStream, introduction()), deadline);
    } else if (frame.type == Http2Frame::kData && frame.stream == kRootStream) {
      received += frame.payload;
    }
    while (const std::optional<XpcMessage> message = take_xpc(received)) {
      options.note(stream.peer().english(), Direction::kReceived, message->body);
      if (message->body["MessageType"].text() == "Handshake") return to_ports(message->body["Services"]);
    }
  }
}

}  // namespace frameowl::devices::ios
