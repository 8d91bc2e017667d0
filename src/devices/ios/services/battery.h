#pragma once

#include "devices/ios/link/phone.h"
#include "model/raw_event.h"

namespace frameowl::devices::ios {

// The battery's own gauges. Needs no disk image.
class Battery {
 public:
  explicit Battery(Phone& phone);

  // The value is the power source's dictionary: Voltage, InstantAmperage, Temperature and more.
  RawEvent read();
  void close();

 private:
  PlistService service_;
  Clock clock_;
  std::uint64_t sequence_ = 0;
};

}  // namespace frameowl::devices::ios
