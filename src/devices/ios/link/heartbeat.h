#pragma once

#include <memory>
#include <thread>

#include "devices/wire/stream.h"

namespace frameowl::devices::ios {

// Answers the phone's heartbeat, without which it drops a host on Wi-Fi. usbmuxd does so for its own links.
class Heartbeat {
 public:
  explicit Heartbeat(Stream stream);
  ~Heartbeat();

 private:
  void answer() noexcept;

  Stream stream_;
  std::shared_ptr<Cancellation> stop_ = std::make_shared<Cancellation>();
  std::thread thread_;
};

}  // namespace frameowl::devices::ios
