#include "devices/ios/link/heartbeat.h"

#include "devices/ios/codec/frames.h"

namespace frameowl::devices::ios {

Heartbeat::Heartbeat(Stream stream) : stream_(std::move(stream)), thread_([this] { answer(); }) {}

Heartbeat::~Heartbeat() {
  stop_->cancel();
  thread_.join();
}

void Heartbeat::answer() noexcept {
  const WaitLimit wait_limit{600 * kSecond, stop_};
  try {
    while (true) {
      read_plist_frame(stream_, wait_limit.deadline());
      stream_.write(encode_plist_frame(RawValue::dictionary({{"Command", "Polo"}})), wait_limit.deadline());
    }
  } catch (const std::exception&) {
    return;  // If the link is gone, the services in use report it.
  }
}

}  // namespace frameowl::devices::ios
