#pragma once

#include <atomic>
#include <mutex>
#include <thread>

#include "base/clock.h"
#include "model/live/tick.h"
#include "workflows/trace/results.h"
#include "workflows/trace/target.h"
#include "workflows/trace/trace_config.h"

namespace frameowl::tracing {

struct FlightOptions {
  ConfigChoice config;
  // A frame at least this long is a trigger.
  std::optional<Nanos> trigger_on;
  int max_traces = 10;
  std::uint64_t max_bytes = std::uint64_t{1} << 30;
  // The recording's clock.
  Clock clock = steady_now;
};

constexpr const char* kKeyPress = "a key press";

// All that can be checked before anything starts. Throws if there can be no flight recorder.
struct FlightPlan {
  FlightPlan(Target reached, FlightOptions given, const Tell& warn = [](const std::string&) {});

  Target target;
  FlightOptions options;
  std::string own_trigger;
  ReadyConfig config;
};

// Called on the flight recorder's thread.
struct FlightListener {
  // Keeps a trace, and may note where in its `path`.
  std::function<void(FlightTrace&, std::string bytes)> save = [](FlightTrace&, const std::string&) {};
  // Such as that a cap is reached, or the link is lost.
  Tell tell = [](const std::string&) {};
};

// Keeps a ring running on the phone, on a thread of its own, and saves it at each trigger. A lost link is
// made again for as long as it takes. Any thread may call it.
class FlightRecorder {
 public:
  // `start` is that of the recording whose ticks it is shown, as in Plan::start.
  FlightRecorder(FlightPlan plan, Nanos start, FlightListener listener);
  ~FlightRecorder();

  // Looks for a frame that is a trigger.
  void watch(const Tick& tick);
  // `why` is such as "a key press".
  void trigger(const std::string& why);
  // Whether the ring has begun to run.
  bool began() const { return began_; }
  // True once a cap is reached, or it has given up.
  bool over() const { return over_; }
  // Saves what is under way, and leaves nothing on the phone.
  FlightSummary finish();

 private:
  struct Request {
    std::string why;
    Nanos time = 0;
    bool is_frame = false;
  };
  class Pilot;

  std::vector<Request> take_requests();

  const FlightPlan plan_;
  const FlightListener listener_;
  FlightSummary summary_;
  std::mutex mutex_;
  std::vector<Request> requests_;
  std::atomic<bool> began_ = false;
  std::atomic<bool> over_ = false;
  std::atomic<bool> finishing_ = false;
  std::thread thread_;
};

}  // namespace frameowl::tracing
