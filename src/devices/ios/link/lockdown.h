#pragma once

#include <cstdint>
#include <string>

#include "devices/ios/link/plist_service.h"

namespace frameowl::devices::ios {

constexpr std::uint16_t kLockdownPort = 62078;

// The phone's front desk: it tells about the phone, pairs, and starts every other service.
class Lockdown {
 public:
  struct Service {
    std::uint16_t port = 0;
    bool uses_tls = false;
  };

  Lockdown(Stream stream, const LinkOptions& options);

  // Without a key, the dictionary of all values. Null if the phone has none or will not tell.
  RawValue value(const std::string& key = {}, const std::string& domain = {});
  // Returns the escrow bag. Throws kNotPaired until somebody has answered the phone's dialog.
  RawValue pair(const RawValue& record);
  void start_session(const RawValue& record);
  Service start_service(const std::string& name);

 private:
  RawValue ask(std::string_view type, RawValue request);

  PlistService service_;
  WaitLimit wait_limit_;
};

// Throws if `number` is no TCP port.
std::uint16_t to_port(std::optional<std::int64_t> number);

}  // namespace frameowl::devices::ios
