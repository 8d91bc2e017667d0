#include "os/key_watch.h"

#include <chrono>

#include "os/host_calls.h"

namespace frameowl {

KeyWatch::KeyWatch(std::function<void()> pressed) : single_keys_(host::take_single_keys()) {
  thread_ = std::thread([this, pressed = std::move(pressed)] { listen(pressed); });
}

KeyWatch::~KeyWatch() {
  stopped_ = true;
  thread_.join();
}

void KeyWatch::listen(const std::function<void()>& pressed) const {
  constexpr int kMilliseconds = 100;
  for (host::Keys keys = host::Keys::kNone; !stopped_ && keys != host::Keys::kEnded;) {
    keys = host::take_keys(kMilliseconds);
    if (keys != host::Keys::kPressed) continue;
    pressed();
    // A key that is held down is not many presses.
    std::this_thread::sleep_for(std::chrono::milliseconds(kMilliseconds));
  }
}

}  // namespace frameowl
