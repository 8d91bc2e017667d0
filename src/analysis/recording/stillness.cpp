#include "analysis/recording/stillness.h"

#include <algorithm>

#include "analysis/frames/cut_frame.h"
#include "analysis/problems.h"
#include "analysis/recording/columns.h"
#include "analysis/recording/live_problems.h"
#include "analysis/recording/series_summary.h"
#include "base/text.h"
#include "catalog/reasons.h"
#include "model/live/android_events.h"
#include "model/live/ios_events.h"

namespace frameowl {
namespace {

// A shorter stretch need not hold a whole reading of the app's CPU, nor the news that it left the front.
constexpr Nanos kShortestRest = 2 * kSecond;
// Of an app that has a frame due at all times.
constexpr Nanos kShortestFreeze = 500 * kMillisecond;
// In percent of a core, as for a pause between an Android app's frames.
constexpr double kQuietApp = 10;
constexpr double kRestWorthANote = 0.2;

class Stillness {
 public:
  Stillness(const Run& run, Interval window, const Observed& observed)
      : run_(run), window_(window), frames_(presents_of(run)), watched_(observed.seen()) {
    // Format 1 does not say how much of the last second it saw, but a layer got a last poll.
    const std::span<const Interval> excused = observed.excused().parts();
    if (!excused.empty() && !watched_.empty() && excused.back().end >= run.span.end &&
        excused.back().start == watched_.parts().back().end && excused.back().length() < kShortestRest &&
        run.capture.live->frames_known_until == 0 && !run.surfaces[0].is_display)
      watched_.add({excused.back().start, run.span.end - kShortestFreeze / 2});
    for (const Interval behind : background_times(run, run.span)) watched_.remove(behind);
    const std::span<const Present> shown = presents_in(frames_, window);
    const auto first = static_cast<std::size_t>(shown.data() - frames_.data());
    for (std::size_t next = first; next <= first + shown.size(); ++next) {
      if (next == first + shown.size() || !has_frame_time(frames_[next])) judge_time_before(next);
    }
  }

  std::vector<Interval> freezes;
  Nanos rested = 0;

 private:
  void judge_time_before(std::size_t next) {
    const Present* const before = next > 0 ? &frames_[next - 1] : nullptr;
    const Present* const after = next < frames_.size() ? &frames_[next] : nullptr;
    const Interval between = {before != nullptr ? before->time : 0,
                              after != nullptr ? after->time : run_.span.end};
    const bool is_one_frame = after != nullptr && has_frame_time(*after);
    for (const Interval part : watched_.parts_in(between)) {
      const Interval whole = part.clipped_to(between);
      const Interval still = whole.clipped_to(window_);
      const bool stopped = before != nullptr && whole.start == before->time;
      const bool resumed = after != nullptr && whole.end == after->time;
      const bool is_last = after == nullptr && whole.end >= run_.span.end - kShortestFreeze;
      const bool must_draw = is_one_frame || (is_last && ended_unresponsive()) ||
                             (stopped && is_game(whole.start, between, resumed));
      // Between two frames of an app that draws on demand, the engine saw evidence that none was due.
      if (!must_draw && ((stopped && resumed) || seems_idle(whole))) {
        rested += still.length();
      } else if (const bool left_front = !resumed && whole.end < run_.span.end - kShortestRest;
                 still.length() + (is_last && must_draw && !still.empty() ? still_after_end() : 0) >=
                 (!left_front && (must_draw || (stopped && longest_busy(whole) > 0)) ? kShortestFreeze
                                                                                     : kShortestRest)) {
        freezes.push_back(still);
      }
    }
  }

  bool ended_unresponsive() const {
    return std::ranges::count(run_.marks, android_events::kUnresponsive, &Mark::kind) > 0;
  }

  // A layer is polled past the run's end for as long as it shows nothing.
  Nanos still_after_end() const {
    if (run_.surfaces[0].is_display || window_.end < run_.span.end) return 0;
    return std::max<Nanos>(0, run_.capture.live->frames_known_until - run_.span.end);
  }

  // A deadlocked game uses no CPU either. A display does not say how its app draws, so there any app may be
  // a game, unless the engine has seen that it is none.
  bool is_game(Nanos time, Interval still, bool resumed) const {
    if (run_.surfaces[0].is_display) {
      return !resumed && std::ranges::none_of(run_.marks, [&](const Mark& mark) {
        return mark.kind == ios_events::kOnDemand && still.contains(mark.time);
      });
    }
    std::string_view layer;
    for (const Mark& mark : run_.marks) {
      if (mark.kind == "layer" && (layer.empty() || mark.time <= time)) layer = mark.text;
    }
    // Flutter draws into a SurfaceView too, but on demand.
    return contains(layer, "SurfaceView") && std::ranges::none_of(run_.series, [](const Series& series) {
             return series.key.instance.ends_with(".raster");
           });
  }

  // Of readings one after the other that lie wholly within `span`.
  Nanos longest_busy(Interval span) const {
    const Series* const cpu = find_series(run_, {"app.cpu.usage"});
    if (cpu == nullptr) return 0;
    Nanos longest = 0;
    Nanos busy = 0;
    const Places places = places_in(run_, *cpu, span);
    for (std::size_t place = places.from; place < places.to; ++place) {
      const Interval reading = run_.span_of(*cpu, place);
      if (cpu->reasons[place] != 0 || reading.start < span.start) continue;
      busy = cpu->values[place] >= kQuietApp ? busy + reading.length() : 0;
      longest = std::max(longest, busy);
    }
    return longest;
  }

  bool seems_idle(Interval span) const {
    const Series* const cpu = find_series(run_, {"app.cpu.usage"});
    if (cpu == nullptr || longest_busy(span) >= kShortestRest) return false;
    const Measured least = summarize_series(run_, *cpu, span).min;
    // Many a run begins with a still screen, before the first reading can be made.
    return least ? *least < kQuietApp : least.reason() == metrics::reason::kWarmup;
  }

  const Run& run_;
  Interval window_;
  std::span<const Present> frames_;
  IntervalSet watched_;
};

}  // namespace

void check_stillness(const Run& run, Interval window, Health& health) {
  const auto observed = run.observed.find(Source::kFrames);
  if (observed == run.observed.end() || run.surfaces.empty()) return;
  const Stillness found(run, window, observed->second);
  health.possible_freezes = found.freezes;
  const Nanos length = window.clipped_to(run.span).length();
  if (!found.freezes.empty()) {
    const Interval longest = std::ranges::max(found.freezes, {}, &Interval::length);
    health.problems.push_back(note(kPossibleFreeze, to_seconds(longest.start), to_seconds(longest.end)));
  } else if (found.rested >= kShortestRest &&
             to_seconds(found.rested) > kRestWorthANote * to_seconds(length)) {
    health.problems.push_back(note(kStillScreen, to_seconds(found.rested), to_seconds(length)));
  }
  if (const Present* const cut = long_frame_across(presents_of(run), window.end))
    health.problems.push_back(note(kEndsInLongFrame, to_ms(*cut->frame_time), to_seconds(cut->time)));
}

}  // namespace frameowl
