#pragma once

#include <memory>
#include <string>

#include "os/sockets.h"
#include "sim/android/phone.h"

namespace frameowl::sim::android {

// A simulated phone with its adbd on loopback, for `adb connect`. It serves until it is destroyed.
class Simulator {
 public:
  explicit Simulator(const Settings& settings);
  ~Simulator();

  // HOST:PORT, which adb also takes as the phone's serial.
  std::string address() const { return listener_.address().text(); }
  Phone& phone() { return phone_; }

 private:
  Phone phone_;
  LoopbackListener listener_;
  std::shared_ptr<Cancellation> stop_ = std::make_shared<Cancellation>();
  Workers workers_;
};

}  // namespace frameowl::sim::android
