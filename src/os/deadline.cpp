#include "os/deadline.h"

#include <fmt/core.h>
#include <poll.h>

#include <array>

#include "base/clock.h"
#include "os/link_error.h"
#include "os/sockets.h"

namespace frameowl {

Cancellation::Cancellation() : ends_(socket_pair()) {}

void Cancellation::cancel() {
  if (cancelled_.exchange(true)) return;
  [[maybe_unused]] const auto written = write(ends_.second.number(), "x", 1);
}

Deadline::Deadline(Nanos length, std::shared_ptr<Cancellation> cancellation)
    : length_(length), end_(steady_now() + length), cancellation_(std::move(cancellation)) {}

bool Deadline::passed() const { return steady_now() >= end_; }

void Deadline::throw_if_cancelled() const {
  if (cancellation_ && cancellation_->cancelled()) throw LinkError(kCancelled, "the operation was cancelled");
}

void Deadline::check(std::string_view peer) const {
  throw_if_cancelled();
  if (!passed()) return;
  throw LinkError(kTimeout, fmt::format("{} did not answer within {:g} s", peer, to_seconds(length_)));
}

bool Deadline::wait(int descriptor, short events) const {
  std::array<pollfd, 2> watched{
      {{descriptor, events, 0}, {cancellation_ ? cancellation_->descriptor() : -1, POLLIN, 0}}};
  while (true) {
    const Nanos left = std::clamp<Nanos>(end_ - steady_now(), 0, 60 * kSecond);
    poll(watched.data(), watched.size(), static_cast<int>((left + kMillisecond - 1) / kMillisecond));
    throw_if_cancelled();
    if (watched[0].revents != 0) return true;
    if (passed()) return false;
  }
}

}  // namespace frameowl
