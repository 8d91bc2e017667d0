#pragma once

#include <atomic>
#include <memory>
#include <span>

#include "base/message.h"
#include "base/units.h"
#include "os/descriptor.h"

namespace frameowl {

// A socket, and what of it is awaited.
struct Awaited {
  int descriptor = -1;
  bool input = true;
  bool room_to_write = false;
};

// Returns after `length` at the latest, perhaps sooner, and tells whether the first of them is ready.
bool wait_for_any(std::span<const Awaited> all, Nanos length);

// Ends every wait that was given it, now and later.
class Cancellation {
 public:
  Cancellation();

  // Safe in any thread and in a signal handler.
  void cancel();
  bool cancelled() const { return cancelled_; }
  // For that long at most.
  void wait(Nanos length) const;
  // Readable once cancelled.
  int descriptor() const { return ends_.first.number(); }

 private:
  std::pair<Descriptor, Descriptor> ends_;
  std::atomic<bool> cancelled_ = false;
};

// The moment at which one operation gives up. It runs on real time, whatever clock stamps the events.
class Deadline {
 public:
  Deadline(Nanos length, std::shared_ptr<Cancellation> cancellation);

  bool passed() const;
  // Throws if it has passed or is cancelled. `peer` names who was being waited for.
  void check(const Message& peer) const;
  // False if the time ran out; throws if cancelled.
  bool wait(Awaited awaited) const;
  void sleep() const { wait({}); }

 private:
  void throw_if_cancelled() const;

  Nanos length_;
  Nanos end_;
  std::shared_ptr<Cancellation> cancellation_;
};

// How long each operation may take, and what can end it sooner.
struct WaitLimit {
  Nanos timeout = 8 * kSecond;
  std::shared_ptr<Cancellation> cancellation;

  Deadline deadline() const { return within(timeout); }
  Deadline within(Nanos length) const { return {length, cancellation}; }
};

}  // namespace frameowl
