#pragma once

#include <atomic>
#include <memory>
#include <string_view>

#include "base/units.h"
#include "os/descriptor.h"

namespace frameowl {

// Ends every wait that was given it, now and later.
class Cancellation {
 public:
  Cancellation();

  // Safe in any thread and in a signal handler.
  void cancel();
  bool cancelled() const { return cancelled_; }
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
  void check(std::string_view peer) const;
  // Waits for poll() events on a descriptor. False if the time ran out; throws if cancelled.
  bool wait(int descriptor, short events) const;
  void sleep() const { wait(-1, 0); }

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
