#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "base/clock.h"
#include "model/live/recording.h"
#include "model/raw_event.h"
#include "os/deadline.h"

namespace frameowl::devices {

struct LiveOptions {
  std::string app_id;
  // Ids of the registry. The phone is asked for nothing that they do not need.
  std::vector<std::string> metrics;
  // Starts the app afresh.
  bool launch = false;
  // Android: prepare() calls it, if set, between stopping the app and starting it.
  std::function<void()> before_launch;
  // 0 for none.
  Nanos screenshot_period = 0;
  // Android: the layer to take frames from; empty chooses the one that draws.
  std::string layer;
  // A TraceSource will run beside it.
  bool causes = false;
  // Android: also records the app's log.
  bool log = false;
  // Stamps the events.
  Clock clock = steady_now;
  std::shared_ptr<Cancellation> stop = std::make_shared<Cancellation>();
  // For a simulator whose clock stands still: is called in place of waiting, once all events up to now
  // have gone to the sink, and moves the clock.
  std::function<void()> pass_time;
};

// Any thread may call these, and they do not wait.
struct LiveSink {
  std::function<void(RawEvent)> event;
  std::function<void(Nanos taken, std::string image)> screenshot;
};

// One app on one phone, as raw events. They also tell of the link and of the app's processes, so that they
// alone give every value.
class LiveSource {
 public:
  virtual ~LiveSource() = default;

  // Reaches the phone, finds the app, and launches it if asked to. Throws if there can be no recording.
  virtual Subject prepare() = 0;
  // Sends events until LiveOptions::stop, and leaves nothing on the phone. A lost link is an event, and is
  // made again for as long as it takes.
  virtual void run(const LiveSink& sink) = 0;
};

}  // namespace frameowl::devices
