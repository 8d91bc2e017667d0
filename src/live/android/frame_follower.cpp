#include "live/android/frame_follower.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "base/formulas/pace.h"
#include "import/dumpsys/frame_timeline.h"
#include "import/dumpsys/gfxinfo.h"
#include "import/dumpsys/layers.h"
#include "model/live/android_events.h"

namespace frameowl::metrics::android {
namespace {

// Two clocks drift apart by less than one part in so many.
constexpr Nanos kDrift = 10'000;
// A frame that seems this much older than the poll that lacked it shows that the phone's clock stood still.
constexpr Nanos kImpossiblyOld = 250 * kMillisecond;
constexpr std::size_t kQuietStretches = 8;
constexpr Nanos kFrozen = 700 * kMillisecond;
// Of Google Play's slow sessions. Frame times lie on multiples of the refresh period, give or take noise.
constexpr Nanos kSlowAt20Fps = 50 * kMillisecond - 500 * kMicrosecond;
constexpr Nanos kSlowAt30Fps = 34 * kMillisecond;

constexpr std::string_view kRefreshRate = "device.display.refresh_rate";
constexpr std::string_view kOverrun = "frame.overrun";
constexpr std::string_view kSlowShare = "frame.slow_share";
constexpr std::string_view kFrozenShare = "frame.frozen_share";

Projector::Producer share_from(Nanos limit) {
  return [limit](const Projector::Moment& moment, Sample& sample) {
    double all = 0;
    double slow = 0;
    for (const Present& frame : moment.window.frames) {
      all += frame.frame_time ? 1 : 0;
      slow += frame.frame_time.get() >= limit ? 1 : 0;
    }
    const std::string_view why = moment.window.missing.empty() ? reason::kNoFrames : moment.window.missing;
    sample.value = all > 0 ? Measured(100 * slow / all) : Measured::missing(why);
  };
}

// Whether the renderer had no frame to draw at `time`. Empty if its history does not show that.
std::optional<bool> rested_at(const std::vector<RenderedFrame>& rendered, Nanos time) {
  bool before = false;
  bool after = false;
  for (const RenderedFrame& frame : rendered) {
    if (frame.intended_vsync <= time && std::max(frame.swap, frame.completed) > time) return false;
    (frame.intended_vsync <= time ? before : after) = true;
  }
  return before && after ? std::optional(true) : std::nullopt;
}

// Whether a row that may have been a frame on the screen stands just before that frame.
bool follows_hole(const dumpsys::Latency& latency, std::size_t index) {
  const auto is_hole = [&](const dumpsys::Latency::Damage& row) {
    return row.after == index && !(row.never_shown && latency.has_short_history());
  };
  return std::ranges::any_of(latency.damaged, is_hole) || std::ranges::any_of(latency.blanks, is_hole);
}

// A plan without a metric of presents names no version.
bool names_version_1(const Plan& plan) {
  const auto version = plan.versions.find("layer-presents");
  return version == plan.versions.end() || version->second == "layer-presents.v1";
}

}  // namespace

FrameFollower::FrameFollower(Readings& readings, const Plan& plan)
    : readings_(readings),
      track_(readings.projector().frames()),
      app_id_(plan.app_id),
      is_version_1_(names_version_1(plan)) {
  // The first poll comes before the start, so no part of the run is a warm-up.
  if (!is_version_1_) track_.unwatch(0, reason::kStale);
  readings_.projector().produce("android.frame.slow_20fps_share", share_from(kSlowAt20Fps));
  readings_.projector().produce("android.frame.slow_30fps_share", share_from(kSlowAt30Fps));
}

void FrameFollower::read_framestats(const Answer& answer) {
  rendered_.clear();
  for (const dumpsys::DumpedApp& app : dumpsys::parse_gfxinfo(answer.text).apps) {
    for (const dumpsys::DumpedWindow& window : app.windows)
      rendered_.insert(rendered_.end(), window.rendered.begin(), window.rendered.end());
  }
}

void FrameFollower::read_histogram(const Answer& answer) {
  slow_frames_.read(answer.asked, dumpsys::parse_frame_histogram(answer.text, app_id_));
}

void FrameFollower::note_quiet(Interval stretch) {
  quiet_.push_back(stretch);
  if (quiet_.size() > kQuietStretches) quiet_.pop_front();
}

// That the app had no layer at the last poll says nothing of a time without polls.
void FrameFollower::before_tick(Nanos time) {
  if (!is_version_1_ && layer_.empty() && last_poll_ && complete_until_ < time - kFrameLag)
    track_.unwatch(known_until(), reason::kStale);
}

void FrameFollower::stop_watching(std::string_view why) {
  track_.unwatch(known_until(), why);
  layer_.clear();
  for (const std::string_view id : {kRefreshRate, kOverrun, kSlowShare, kFrozenShare})
    readings_.lack(id, why);
}

void FrameFollower::start_over(std::string_view why) {
  stop_watching(why);
  last_poll_.reset();
  offset_.reset();
  last_present_ = 0;
  last_rendered_.reset();
  slow_frames_.forget();
}

// A run may be said to end a moment after its last poll, which is no loss. Without that poll it is one.
Nanos FrameFollower::known_at_end() const {
  const Nanos known = track_.known_until();
  return lacks_last_poll_ && known > 0 ? std::max<Nanos>(known - kTickPeriod, 1) : known;
}

// No frame is shown after the answer that lists it has come, so the least difference ever seen is the best.
void FrameFollower::bridge_clocks(Nanos read, const dumpsys::Latency& latency, bool switched) {
  if (latency.frames.empty()) return;
  const Nanos newest = latency.frames.back().present;
  const bool slept = offset_ && last_poll_ && !switched && newest > last_present_ &&
                     newest + *offset_ < last_poll_->asked - kImpossiblyOld;
  offset_ =
      offset_ && !slept ? std::min(read - newest, *offset_ + (read - offset_time_) / kDrift) : read - newest;
  offset_time_ = read;
}

bool FrameFollower::reaches_back(Nanos read, const dumpsys::Latency& latency) const {
  if (!latency.frames.empty() && latency.frames.front().present <= last_present_) return true;
  // A short history also lets go of the frames of a layer that rests.
  return latency.has_short_history() &&
         read - last_poll_->asked < std::min(latency.least_history(), last_poll_->least_history);
}

// Whether the dump of a layer that was not watched reaches back to the last poll.
bool FrameFollower::saw_all_of_new_layer(Nanos read, const dumpsys::Latency& latency) const {
  if (latency.unused > 0) return true;
  if (is_version_1_ || !last_poll_ || latency.frames.empty())
    return layer_.empty() || reaches_back(read, latency);
  return latency.frames.front().present + *offset_ <= last_poll_->asked || reaches_back(read, latency) ||
         (latency.has_short_history() && read - last_poll_->asked < latency.least_history());
}

bool FrameFollower::follows_a_pause(const dumpsys::LatencyFrame& frame, Nanos time) {
  const Nanos interval = frame.present - last_present_;
  if (interval <= android_events::kLongInterval) return false;
  // It was drawn in time, and waited for the compositor.
  if (frame.ready != 0 && frame.ready <= last_present_) return false;
  if (const std::optional<bool> rested = rested_at(rendered_, last_present_)) return *rested;
  if (slow_frames_.knows(read_)) return !slow_frames_.take(interval, period_);
  // With nothing to say how it draws, it rests only as a game would.
  return is_rest({.length = interval, .demand = Demand::kAlways}) &&
         std::any_of(quiet_.begin(), quiet_.end(),
                     [&](Interval quiet) { return quiet.start >= time - interval && quiet.end <= time; });
}

void FrameFollower::lose(Interval stretch) {
  track_.lose(stretch, is_version_1_ && last_poll_->asked < 0 ? reason::kWarmup : reason::kEventsLost);
}

// A stall that had begun when the run ended counts whole, and stands at the end.
void FrameFollower::add_frame_past_end(const dumpsys::LatencyFrame& frame, Nanos time, bool follows) {
  if (std::exchange(is_past_end_, true) || !follows) return;
  const Nanos interval = frame.present - last_present_;
  if (interval <= android_events::kLongInterval || *end_ - last_time_ < 2 * period_ ||
      follows_a_pause(frame, time))
    return;
  track_.add(*end_, frame.present);
  last_time_ = *end_;
}

std::optional<Nanos> FrameFollower::add_frames(const dumpsys::Latency& latency, bool same_layer, bool whole) {
  std::optional<Nanos> first;
  for (std::size_t index = 0; index < latency.frames.size(); ++index) {
    const dumpsys::LatencyFrame& frame = latency.frames[index];
    if (frame.present <= last_present_ || frame.present > latency.frames.back().present) continue;
    const Nanos time = std::max(frame.present + *offset_, last_time_ + 1);
    // Another layer's past is not what was watched then.
    if (!same_layer && time < last_poll_->asked - kImpossiblyOld) continue;
    const bool after_hole = !is_version_1_ && index > 0 && follows_hole(latency, index);
    if (!first && !whole && !is_version_1_) watch(known_until());
    if (!first && !whole) lose({std::min(known_until(), time), time});
    if (after_hole) lose({std::min(latency.frames[index - 1].present + *offset_ + 1, time - 1), time});
    if (end_ && time > *end_) {
      add_frame_past_end(frame, time, same_layer && !after_hole && (first || whole));
      break;
    }
    if ((!first && !same_layer) || follows_a_pause(frame, time)) track_.end_segment(time);
    watch(time);
    track_.add(time, frame.present);
    last_present_ = frame.present;
    last_time_ = time;
    first = first.value_or(time);
  }
  return first;
}

void FrameFollower::measure_rendering(Nanos arrival, Nanos period) {
  if (dumpsys::is_surface_view(layer_)) {
    for (const std::string_view id : {kOverrun, kSlowShare, kFrozenShare}) readings_.lack(id);
    return;
  }
  for (const std::string_view id : {kOverrun, kSlowShare, kFrozenShare}) {
    if (arrival - readings_.slot(id).last_arrival().value_or(-kMaxTime / 2) > kTickPeriod)
      readings_.lack(id, reason::kNoFrames);
  }
  const std::optional<Nanos> counted = last_rendered_;
  for (const RenderedFrame& frame : rendered_) {
    if (frame.completed == 0) continue;
    last_rendered_ = std::max(last_rendered_.value_or(0), frame.intended_vsync);
    // The first dump is the past. A flag marks a frame that is expected to be slow, such as a window's first.
    if (!counted || frame.intended_vsync <= *counted || frame.flags != 0) continue;
    const Nanos end = std::max(frame.completed, frame.gpu_completed.value_or(0));
    const Nanos overrun = end - frame.deadline.value_or(frame.intended_vsync + period);
    readings_.slot(kOverrun).set(arrival, to_ms(overrun), 1);
    readings_.slot(kSlowShare).set(arrival, overrun > 0 ? 100.0 : 0.0, 1);
    readings_.slot(kFrozenShare).set(arrival, end - frame.intended_vsync > kFrozen ? 100.0 : 0.0, 1);
  }
}

std::optional<Nanos> FrameFollower::follow(Nanos read, const std::string& layer,
                                           const dumpsys::Latency& latency) {
  // Else one absurd present time would hide all later frames.
  if (layer == layer_ && !latency.frames.empty() && latency.frames.back().present < last_present_)
    start_over(reason::kReset);
  const bool same_layer = layer == layer_;
  bridge_clocks(read, latency, !same_layer && !layer_.empty());
  const bool whole = same_layer ? reaches_back(read, latency) : saw_all_of_new_layer(read, latency);
  if (!whole && latency.frames.empty()) lose({known_until(), read});
  // The first dump is the past, and the offset that it gives is only as good as its newest frame is new.
  const std::optional<Nanos> first = last_poll_ ? add_frames(latency, same_layer, whole) : std::nullopt;
  if (!latency.frames.empty()) last_present_ = std::max(last_present_, latency.frames.back().present);
  watch(read);
  layer_ = layer;
  return first;
}

void FrameFollower::read_frames(const Answer& answer, const std::string& layer,
                                const dumpsys::Latency& latency, std::string_view why_no_layer) {
  // What becomes of the app after the end is not of this run.
  if (end_ && (is_past_end_ || layer != layer_ || latency.refresh_period == 0)) return;
  if (!answer.event.value["until"].is_null()) end_ = answer.time_of("until");
  if (layer.empty()) {
    stop_watching(why_no_layer);
  } else if (latency.refresh_period == 0) {
    stop_watching(readings_.explain(answer.arrival, "SurfaceFlinger --latency", answer.text));
  } else {
    read_ = answer.time_of("read");
    period_ = dumpsys::shortest_frame_time(latency.refresh_period, modes_);
    readings_.set(kRefreshRate, answer.arrival, 1 / to_seconds(period_));
    const Nanos since = follow(read_, layer, latency).value_or(answer.arrival);
    if (std::exchange(marked_layer_, layer) != layer)
      readings_.projector().mark(std::max<Nanos>(since, 0), "layer", layer);
    measure_rendering(answer.arrival, period_);
  }
  complete_until_ = std::max(is_past_end_ ? *end_ : answer.asked - android_events::kReportDelay, last_time_);
  track_.complete_until(complete_until_);
  last_poll_ = {answer.asked, latency.least_history()};
  rendered_.clear();
}

void FrameFollower::read_latency(const Answer& answer, std::string_view why_no_layer) {
  const std::vector<dumpsys::Latency> dumps = dumpsys::parse_latency(answer.text);
  read_frames(answer, answer.event.value["layer"].text(), dumps.empty() ? dumpsys::Latency{} : dumps[0],
              why_no_layer);
}

void FrameFollower::read_timeline(const Answer& answer, std::string_view why_no_layer) {
  const std::string& layer = answer.event.value["layer"].text();
  const dumpsys::TimelineDump dump = dumpsys::parse_frame_timeline(answer.text);
  // The next poll reaches back over this one, or shows the loss.
  if (dump.refresh_period == 0 && !layer.empty()) {
    readings_.explain(answer.arrival, "SurfaceFlinger --frametimeline", answer.text);
    return;
  }
  dumpsys::Latency latency = dump.frames_of(layer);
  for (dumpsys::LatencyFrame& frame : latency.frames) {
    if (std::abs(frame.present - last_present_) <= dumpsys::kTimelineRounding) frame.present = last_present_;
  }
  // The dump does not tell a layer that is gone from one that rests.
  const bool draws = !latency.frames.empty() && latency.frames.back().present > last_present_;
  read_frames(answer, draws || why_no_layer == reason::kNoLayer ? layer : "", latency, why_no_layer);
}

void FrameFollower::read_absence(const Answer& answer) {
  if (answer.event.selector == android_events::kUnanswered) {
    lacks_last_poll_ = true;
  } else {
    read_frames(answer, "", {}, reason::kUnsupported);
  }
}

}  // namespace frameowl::metrics::android
