#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/clock.h"
#include "devices/ios/link/transcript.h"
#include "os/deadline.h"

namespace frameowl::devices::ios {

// How to reach iPhones. Only from_environment() names this computer's own daemons.
struct LinkOptions {
  std::string usbmuxd;
  // Where a tunnel daemon may answer, for iOS 17.0 to 17.3.
  std::vector<std::string> tunnel_daemons;
  // A running tunnel's service discovery, as HOST:PORT. Replaces any other tunnel.
  std::string tunnel_address;
  // The phone's own address, to reach it over Wi-Fi without usbmuxd.
  std::string wifi_address;
  // A file to use in place of usbmuxd's pair record.
  std::string pair_record_file;
  WaitLimit wait_limit;
  // Stamps the arrival of events.
  Clock clock = steady_now;
  std::shared_ptr<Transcript> transcript;

  static LinkOptions from_environment();

  void note(std::string_view layer, Direction direction, const RawValue& message) const {
    if (transcript) transcript->add(layer, direction, message);
  }
};

}  // namespace frameowl::devices::ios
