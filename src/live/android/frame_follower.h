#pragma once

#include <algorithm>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "import/dumpsys/latency.h"
#include "live/android/readings.h"
#include "model/surface.h"

namespace frameowl::metrics::android {

// Policy layer-presents.v1. Joins the polls of SurfaceFlinger's history into one row of presents: each frame
// once, a gap where the history overflowed, and a break where no frame was due.
class FrameFollower {
 public:
  explicit FrameFollower(Readings& readings);

  void read_framestats(const Answer& answer);
  void read_latency(const Answer& answer, std::string_view why_no_layer);
  // The app used almost no CPU during this stretch.
  void note_quiet(Interval stretch);
  // Forgets the phone's clock, which may be another one from now on.
  void start_over(std::string_view why);

 private:
  struct Poll {
    Nanos asked = 0;
    Nanos least_history = 0;
  };

  void stop_watching(std::string_view why);
  void bridge_clocks(Nanos read, const dumpsys::Latency& latency, bool switched);
  bool reaches_back(Nanos read, const dumpsys::Latency& latency) const;
  bool follows_a_pause(const dumpsys::LatencyFrame& frame, Nanos time) const;
  void lose(Interval stretch);
  // Both return the time of the first frame that they took.
  std::optional<Nanos> add_frames(const dumpsys::Latency& latency, bool same_layer, bool whole);
  std::optional<Nanos> follow(Nanos read, const std::string& layer, const dumpsys::Latency& latency);
  void measure_rendering(Nanos arrival, Nanos period);
  // The first poll comes before the recording starts.
  void watch(Nanos time) { track_.watch(std::max<Nanos>(time, 0)); }
  Nanos known_until() const { return std::max(complete_until_, last_time_ + 1); }

  Readings& readings_;
  FrameTrack& track_;
  // Of the last poll, if it had a readable layer.
  std::string layer_;
  std::string marked_layer_;
  std::optional<Poll> last_poll_;
  // The host's time minus the phone's, and when it was last measured.
  std::optional<Nanos> offset_;
  Nanos offset_time_ = 0;
  // The newest present, on the phone's clock and on the host's.
  Nanos last_present_ = 0;
  Nanos last_time_ = -kMaxTime;
  Nanos complete_until_ = -kMaxTime;
  // Of all the app's windows, for the next latency dump only.
  std::vector<RenderedFrame> rendered_;
  std::optional<Nanos> last_rendered_;
  std::deque<Interval> quiet_;
};

}  // namespace frameowl::metrics::android
