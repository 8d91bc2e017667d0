#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <thread>

#include "app/trace/results.h"
#include "app/trace/ring.h"
#include "model/live/tick.h"

namespace frameowl::tracing {

inline const Phrase kKeyPress = {"trigger-key"};

// Called on the flight recorder's thread.
struct FlightListener {
  // Keeps a trace, and may note where in its `path`. Any thread calls `saved` once it is safe; until then it
  // stays on the phone too.
  std::function<void(FlightTrace&, std::string bytes, std::function<void()> saved)> save;
  // Such as that a cap is reached, or the link is lost.
  Tell tell = [](const Message&) {};
  // A worse trace has taken its place. That is saved first, and may have been given its number.
  std::function<void(const FlightTrace&, bool number_is_taken)> drop = [](const FlightTrace&, bool) {};
};

// Keeps a ring running on the phone, on a thread of its own, and saves it at each trigger. A lost link is
// made again for as long as it takes. Any thread may call it.
class FlightRecorder {
 public:
  // `start` is that of the recording whose ticks it is shown, as in Plan::start.
  FlightRecorder(Ring ring, Nanos start, FlightListener listener);
  ~FlightRecorder();

  // Looks for a frame that is a trigger. Show it the closing tick too.
  void watch(const Tick& tick);
  // `why` is such as kKeyPress.
  void trigger(const Phrase& why);
  // True once it has stopped at a cap, or given up.
  bool over() const { return over_; }
  // Saves what is under way. By its destruction, nothing is left on the phone but the traces that were not
  // saved.
  FlightSummary finish();

 private:
  struct Request {
    Phrase why;
    Nanos time = 0;
    bool is_frame = false;
    // What counts at a cap: the frame's length, and for a key more than any. 0 until the trace tells it.
    Nanos weight = 0;
  };
  class Pilot;

  std::vector<Request> take_requests();

  const FlightOptions options_;
  const FlightListener listener_;
  const Nanos start_;
  FlightSummary summary_;
  std::mutex mutex_;
  std::vector<Request> requests_;
  std::atomic<bool> over_ = false;
  std::atomic<bool> finishing_ = false;
  // It belongs to the thread for as long as that runs.
  std::unique_ptr<Pilot> pilot_;
  std::thread thread_;
};

}  // namespace frameowl::tracing
