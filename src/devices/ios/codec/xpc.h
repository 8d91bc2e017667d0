#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "model/raw_value.h"

// RemoteXPC messages, in which iOS 17 and later list their services.
namespace frameowl::devices::ios {

struct XpcMessage {
  static constexpr std::uint32_t kAlways = 0x1;
  static constexpr std::uint32_t kHasData = 0x100;
  static constexpr std::uint32_t kOpened = 0x200;
  static constexpr std::uint32_t kHandshake = 0x400000;

  std::uint32_t flags = kAlways;
  std::uint64_t id = 0;
  // Null for a message without a body.
  RawValue body;

  bool operator==(const XpcMessage&) const = default;
};

std::string encode_xpc(const XpcMessage& message);

// Removes the first message from `buffer`, if all of it is there.
std::optional<XpcMessage> take_xpc(std::string& buffer);

}  // namespace frameowl::devices::ios
