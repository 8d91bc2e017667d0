#pragma once

#include <deque>
#include <optional>
#include <string_view>
#include <vector>

#include "base/formulas/pacing.h"
#include "catalog/reasons.h"
#include "model/live/tick.h"

namespace frameowl::metrics {

// Presents arrive in batches, so a tick tells of the second that ended this long before
// it.
constexpr Nanos kFrameLag = kSecond;

struct FrameWindow {
  // Why the window was not wholly watched; empty if it was.
  std::string_view missing;
  std::vector<Present> frames;
  // It has measured them.
  PacingMeter meter;
};

// Turns presents into segments of frame times, and those into one window a tick. It starts unwatched. Times
// count from the recording's start, on the host's clock, and may lie before earlier calls' times.
class FrameTrack {
 public:
  // From `time` every present will be added. No effect while watching.
  void watch(Nanos time);
  // From `time` presents are unknown or not the app's, and are dropped. Ends the segment.
  void unwatch(Nanos time, std::string_view why);
  // The same for a closed stretch.
  void lose(Interval stretch, std::string_view why = reason::kEventsLost);
  // Ends the segment but misses nothing: at `time` no frame was due, or the layer changed.
  void end_segment(Nanos time) { lose({time, time}, {}); }

  // Frame times come from `device_time`, the phone's clock. Repeats are dropped, and small disorder is
  // mended. `wait` is the frame time of one that was late after a rest.
  void add(Nanos time, Nanos device_time, std::optional<Nanos> slack = {}, Nanos wait = kMaxTime);
  // Every present up to `time` has been added. Only those are published, and a later window is stale.
  void complete_until(Nanos time);

  // Up to when no present was missed since the last window; 0 while none is due.
  Nanos known_until() const;

  // Once a tick. Appends the frames that have become known to `presents`.
  FrameWindow take(Nanos tick, std::vector<Present>& presents);

 private:
  struct Waiting {
    Nanos time = 0;
    Nanos device_time = 0;
    std::optional<Nanos> slack;
    Nanos wait = kMaxTime;
  };
  struct Gap {
    Interval stretch;
    std::string_view why;
  };

  std::optional<Present> settle(Waiting frame);
  std::string_view why_missing(Interval window) const;

  std::deque<Waiting> waiting_;
  std::deque<Present> settled_;
  std::vector<Gap> gaps_;
  std::optional<Gap> open_gap_ = Gap{{-kMaxTime, kMaxTime}, reason::kWarmup};
  Nanos complete_until_ = -kMaxTime;
  std::optional<Waiting> last_;
  // It has seen the frames that have left `settled_`.
  JankJudge judge_;
};

}  // namespace frameowl::metrics
