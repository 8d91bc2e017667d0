#include "os/deadline.h"

#include <poll.h>
#include <unistd.h>

#include <array>
#include <vector>

#include "base/clock.h"
#include "os/link_error.h"
#include "os/sockets.h"

namespace frameowl {

bool wait_for_any(std::span<const Awaited> all, Nanos length) {
  std::vector<pollfd> watched;
  watched.reserve(all.size());
  for (const Awaited& one : all) {
    const auto events = static_cast<short>((one.input ? POLLIN : 0) | (one.room_to_write ? POLLOUT : 0));
    watched.push_back({events != 0 ? one.descriptor : -1, events, 0});
  }
  const Nanos rounded_up = std::clamp<Nanos>(length, 0, 60 * kSecond) + kMillisecond - 1;
  poll(watched.data(), watched.size(), static_cast<int>(rounded_up / kMillisecond));
  return watched[0].revents != 0;
}

Cancellation::Cancellation() : ends_(socket_pair()) {}

void Cancellation::cancel() {
  if (cancelled_.exchange(true)) return;
  [[maybe_unused]] const auto written = write(ends_.second.number(), "x", 1);
}

void Cancellation::wait(Nanos length) const { wait_for_any(std::array{Awaited{descriptor()}}, length); }

Deadline::Deadline(Nanos length, std::shared_ptr<Cancellation> cancellation)
    : length_(length), end_(steady_now() + length), cancellation_(std::move(cancellation)) {}

bool Deadline::passed() const { return steady_now() >= end_; }

void Deadline::throw_if_cancelled() const {
  if (cancellation_ && cancellation_->cancelled())
    throw LinkError(kCancelled, say("the operation was cancelled"));
}

void Deadline::check(const Message& peer) const {
  throw_if_cancelled();
  if (!passed()) return;
  throw LinkError(kTimeout, say("{} did not answer within {:g} s", peer, to_seconds(length_)));
}

bool Deadline::wait(Awaited awaited) const {
  const std::array both{awaited, Awaited{cancellation_ ? cancellation_->descriptor() : -1}};
  while (true) {
    const bool ready = wait_for_any(both, end_ - steady_now());
    throw_if_cancelled();
    if (ready) return true;
    if (passed()) return false;
  }
}

}  // namespace frameowl
