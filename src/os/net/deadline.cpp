#include "os/deadline.h"

#include <algorithm>
#include <array>
#include <thread>
#include <vector>

#include "base/clock.h"
#include "os/link_error.h"
#include "os/net/asio.h"
#include "os/sockets.h"

namespace frameowl {

bool wait_for_any(std::span<const Awaited> all, Nanos length) {
  bool first_is_ready = false;
  const Reactor reactor;
  std::vector<BorrowedSocket> sockets;
  sockets.reserve(all.size());
  for (const Awaited& one : all) {
    if (one.descriptor < 0 || !(one.input || one.room_to_write)) continue;
    const auto note = [&first_is_ready, is_first = &one == all.data()](boost::system::error_code failure) {
      first_is_ready = first_is_ready || (is_first && failure != asio::error::operation_aborted);
    };
    AnySocket& socket = sockets.emplace_back(reactor, one.descriptor).socket();
    if (one.input) socket.async_wait(AnySocket::wait_read, note);
    if (one.room_to_write) socket.async_wait(AnySocket::wait_write, note);
  }
  const std::chrono::nanoseconds longest(std::clamp<Nanos>(length, 0, 60 * kSecond));
  if (sockets.empty()) {
    std::this_thread::sleep_for(longest);
  } else if (length > 0) {
    reactor.context().run_one_for(longest);
  }
  // Others may have become ready with the one that ended the wait.
  if (!first_is_ready) reactor.context().poll();
  return first_is_ready;
}

Cancellation::Cancellation() : ends_(socket_pair()) {}

void Cancellation::cancel() {
  if (cancelled_.exchange(true)) return;
  send_some(ends_.second, "x");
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
