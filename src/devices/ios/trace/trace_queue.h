#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>

#include "base/clock.h"
#include "devices/ios/services/device_info.h"
#include "devices/ios/trace/trace_window.h"
#include "devices/live/trace_source.h"

namespace frameowl::devices::ios {

// Where the connection's thread leaves what --causes needs, and another thread takes it as stretches. A phone
// has one kernel trace, which the frame metrics use too.
class TraceQueue {
 public:
  explicit TraceQueue(Clock clock) : clock_(std::move(clock)) {}

  void read_clock(const ClockReading& reading);
  // A trace begins, which ends the one before it. The subject needs no timebase.
  void begin(kdebug::Capture subject);
  // Runs `add` on the trace that has begun, if there is one, with the time on the phone.
  void feed(const std::function<void(TraceWindow&, Nanos)>& add);
  void end();
  // No trace will begin any more: the recording is over, or the phone has refused.
  void close();
  void refuse(const Message& why);
  std::optional<Message> refusal();

  // As TraceSource's.
  std::optional<Stretch> next(Nanos keep_from);
  void finish();

 private:
  struct Trace {
    TraceWindow window;
    Nanos offset = 0;
    Nanos given_until = 0;
    bool has_ended = false;
  };

  bool has_news() const;

  Clock clock_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Trace> traces_;
  kdebug::Timebase timebase_;
  // From the phone's clock to the host's, and how far off that may have been when it was read.
  Nanos offset_ = 0;
  Nanos error_ = 0;
  std::optional<Nanos> read_at_;
  std::optional<Message> refusal_;
  std::optional<Nanos> finished_at_;
  bool is_closed_ = false;
};

}  // namespace frameowl::devices::ios
