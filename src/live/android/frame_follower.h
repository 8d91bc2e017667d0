#pragma once

#include <algorithm>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "import/dumpsys/latency.h"
#include "live/android/readings.h"
#include "live/android/slow_frames.h"
#include "model/surface.h"

namespace frameowl::metrics::android {

// Policy layer-presents.v2. Joins the polls of SurfaceFlinger's history into one row of presents: each frame
// once, a gap where the history overflowed, and a break where no frame was due.
class FrameFollower {
 public:
  FrameFollower(Readings& readings, const Plan& plan);

  void read_framestats(const Answer& answer);
  void read_histogram(const Answer& answer);
  void read_display_modes(const Answer& answer) { modes_ = dumpsys::parse_adaptive_modes(answer.text); }
  void read_latency(const Answer& answer, std::string_view why_no_layer);
  void read_timeline(const Answer& answer, std::string_view why_no_layer);
  void read_absence(const Answer& answer);
  // The app used almost no CPU during this stretch.
  void note_quiet(Interval stretch);
  void before_tick(Nanos time);
  // Forgets the phone's clock, which may be another one from now on.
  void start_over(std::string_view why);
  Nanos known_at_end() const;

 private:
  struct Poll {
    Nanos asked = 0;
    Nanos least_history = 0;
  };

  void stop_watching(std::string_view why);
  void bridge_clocks(Nanos read, const dumpsys::Latency& latency, bool switched);
  bool reaches_back(Nanos read, const dumpsys::Latency& latency) const;
  bool saw_all_of_new_layer(Nanos read, const dumpsys::Latency& latency) const;
  bool follows_a_pause(const dumpsys::LatencyFrame& frame, Nanos time);
  void add_frame_past_end(const dumpsys::LatencyFrame& frame, Nanos time, bool follows);
  void read_frames(const Answer& answer, const std::string& layer, const dumpsys::Latency& latency,
                   std::string_view why_no_layer);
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
  const std::string app_id_;
  // Version 1 timed frames across a damaged row, and excused what a slow start or a new layer had lost.
  const bool is_version_1_;
  dumpsys::AdaptiveModes modes_;
  // Of the poll that is being read: when its answer came, and the least time between two frames.
  Nanos read_ = 0;
  Nanos period_ = 0;
  // The run's end, once a poll has come after it, and whether a frame has been shown since.
  std::optional<Nanos> end_;
  bool is_past_end_ = false;
  bool lacks_last_poll_ = false;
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
  SlowFrames slow_frames_;
  std::deque<Interval> quiet_;
};

}  // namespace frameowl::metrics::android
