#pragma once

#include <atomic>
#include <mutex>
#include <optional>
#include <string>

#include "devices/wire/stream.h"
#include "sim/android/phone.h"

namespace frameowl::sim::android {

struct Message {
  // Such as "OPEN".
  std::string command;
  std::uint32_t first = 0;
  std::uint32_t second = 0;
  std::string data;
};

// The connection from an adb server. One thread receives; any may send.
class Wire {
 public:
  static constexpr std::size_t kMaxData = 256 << 10;

  Wire(Phone& phone, Descriptor socket) : phone_(phone), stream_(std::move(socket), "the adb server") {}

  // Empty if the time runs out.
  std::optional<Message> receive(const Deadline& deadline);
  // With the scenario's delays and faults. What cannot be sent is dropped, as the receiver notices the loss.
  void send(Message message);
  void cut();

 private:
  std::optional<Message> take_message();
  void spoil(Message& message);

  Phone& phone_;
  devices::Stream stream_;
  std::string unparsed_;
  std::mutex sending_;
  std::size_t sent_ = 0;
  std::shared_ptr<Cancellation> cut_ = std::make_shared<Cancellation>();
};

}  // namespace frameowl::sim::android
