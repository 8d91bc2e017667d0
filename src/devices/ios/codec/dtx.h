#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "model/raw_value.h"

// DTX, the protocol of Instruments: numbered messages on many channels of one connection.
namespace frameowl::devices::ios {

constexpr std::size_t kMaxDtxMessage = 128 << 20;

enum class DtxKind : std::uint8_t { kOk = 0, kData = 1, kCall = 2, kObject = 3, kError = 4, kCompressed = 7 };

struct DtxMessage {
  std::uint32_t id = 0;
  // 0 starts a conversation; each answer adds 1.
  std::uint32_t conversation = 0;
  // What the phone starts on the host's channel N comes on -N.
  std::int32_t channel = 0;
  bool wants_reply = false;
  DtxKind kind = DtxKind::kOk;
  std::string arguments;
  std::string payload;

  DtxMessage reply(DtxKind reply_kind = DtxKind::kOk, std::string reply_payload = {}) const {
    return {id, conversation + 1, channel, false, reply_kind, {}, std::move(reply_payload)};
  }
  bool operator==(const DtxMessage&) const = default;
};

// Splits a long message into fragments, and compresses the payload of a kCompressed one.
std::string encode_dtx(const DtxMessage& message);

// Turns bytes, cut anywhere, into messages. A compressed message comes out as kData.
class DtxDecoder {
 public:
  void feed(std::string_view bytes);
  // Empty until more is fed.
  std::optional<DtxMessage> next();

 private:
  struct Header;
  struct Partial {
    std::size_t total = 0;
    std::uint16_t next_fragment = 1;
    std::string body;
  };

  std::optional<std::string> join(const Header& header, std::string_view body);

  std::string buffer_;
  std::size_t used_ = 0;
  // By id and conversation.
  std::map<std::pair<std::uint32_t, std::uint32_t>, Partial> partials_;
};

// The arguments of a call. Most are archived objects; a few methods want bare integers.
class DtxArguments {
 public:
  DtxArguments() = default;
  DtxArguments(std::initializer_list<RawValue> objects);

  DtxArguments& object(const RawValue& value);
  DtxArguments& int32(std::int32_t number);
  DtxArguments& int64(std::int64_t number);
  std::string encode() const;

 private:
  std::string entries_;
};

// Gives an array.
RawValue decode_dtx_arguments(std::string_view bytes);

}  // namespace frameowl::devices::ios
