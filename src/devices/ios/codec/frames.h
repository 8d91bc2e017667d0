#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "devices/wire/stream.h"
#include "model/raw_value.h"

// The simple framings: a header with a length, then a body. Host and phone use the same ones.
namespace frameowl::devices::ios {

struct MuxFrame {
  // A reply repeats its request's.
  std::uint32_t tag = 0;
  RawValue body;
};
std::string encode_mux_frame(const MuxFrame& frame);
MuxFrame read_mux_frame(Stream& stream, const Deadline& deadline);

// Lockdown and most of its services. The body is a dictionary.
std::string encode_plist_frame(const RawValue& body);
RawValue read_plist_frame(Stream& stream, const Deadline& deadline);

// The tunnel's handshake, in JSON.
std::string encode_tunnel_frame(const RawValue& body);
RawValue read_tunnel_frame(Stream& stream, const Deadline& deadline);

// AFC, the file protocol.
struct AfcFrame {
  enum Operation : std::uint64_t {
    kStatus = 0x01,
    kData = 0x02,
    kList = 0x03,
    kRemove = 0x08,
    kMakeFolder = 0x09,
    kFileInfo = 0x0A,
    kDeviceInfo = 0x0B,
    kOpen = 0x0D,
    kOpened = 0x0E,
    kRead = 0x0F,
    kWrite = 0x10,
    kClose = 0x14,
    kRename = 0x18,
  };

  std::uint64_t number = 0;
  Operation operation = kStatus;
  std::string arguments;
  std::string bulk;
};
std::string encode_afc_frame(const AfcFrame& frame);
AfcFrame read_afc_frame(Stream& stream, const Deadline& deadline);
// Splits strings that each end in NUL.
std::vector<std::string> split_afc_strings(std::string_view bytes);

// HTTP/2, as far as RemoteXPC uses it: its HEADERS are empty, which makes it no valid HTTP.
constexpr std::string_view kHttp2Preface = "PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n";
constexpr std::size_t kHttp2FrameSize = 16384;
struct Http2Frame {
  enum Type : std::uint8_t {
    kData = 0,
    kHeaders = 1,
    kReset = 3,
    kSettings = 4,
    kPing = 6,
    kGoAway = 7,
    kWindowUpdate = 8,
  };
  static constexpr std::uint8_t kAck = 0x1;
  static constexpr std::uint8_t kEndHeaders = 0x4;
  static constexpr std::uint8_t kPadded = 0x8;

  Type type = kData;
  std::uint8_t flags = 0;
  std::uint32_t stream = 0;
  std::string payload;
};
// Splits long DATA into several frames.
std::string encode_http2_frame(const Http2Frame& frame);
// Without the padding.
Http2Frame read_http2_frame(Stream& stream, const Deadline& deadline);
// The SETTINGS and WINDOW_UPDATE with which either side opens: 100 streams, windows of 1 MiB.
std::string http2_greeting();

}  // namespace frameowl::devices::ios
