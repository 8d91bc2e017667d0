#include "analysis/recording/stillness.h"

#include <fmt/core.h>

#include "analysis/recording/columns.h"
#include "analysis/recording/series_summary.h"
#include "catalog/reasons.h"
#include "live/projector/frame_track.h"

namespace frameowl::recorded {
namespace {

// A shorter stretch need not hold a whole reading of the app's CPU.
constexpr Nanos kShortest = 2 * kSecond;
// In percent of a core, as for a pause between an Android app's frames.
constexpr double kQuietApp = 10;
constexpr double kRestWorthANote = 0.2;

struct Stretch {
  Interval span;
  // Frames were watched from the one before it to the one after it.
  bool is_closed = false;
};

// The seconds that a series of frames tells of.
struct Seconds {
  const Recording& recording;
  const Series& series;

  Interval span(std::size_t place) const {
    const Nanos end = time_at(recording, series, place) - metrics::kFrameLag;
    return {end - kTickPeriod, end};
  }
  bool is_watched(std::size_t place) const {
    return place < series.reasons.size() &&
           (series.reasons[place] == 0 ||
            series.reason_names[series.reasons[place]] == metrics::reason::kNoFrames);
  }
  bool is_still(std::size_t place) const {
    return is_watched(place) && span(place).start >= 0 && frames_in(recording, span(place)).empty();
  }
  // The last second is never published, but a stretch that reaches it goes on unless it has a frame.
  Nanos end_of_stillness(std::size_t place) const {
    const Nanos end = span(place).end;
    const bool goes_on = recording.info.state != RecordingInfo::State::kRunning &&
                         series.first_tick + place + 1 == recording.ticks.size() &&
                         frames_in(recording, {end, end + kTickPeriod}).empty();
    return goes_on ? end + kTickPeriod : end;
  }
  bool has_frames(std::size_t place) const {
    return place < series.reasons.size() && !frames_in(recording, span(place)).empty();
  }
};

std::vector<Stretch> still_stretches(const Seconds& seconds, Interval range) {
  std::vector<Stretch> stretches;
  const auto [from, to] = places_in(seconds.recording, seconds.series, range);
  for (std::size_t place = from; place < to; ++place) {
    if (!seconds.is_still(place)) continue;
    // Its ends may lie outside the range.
    std::size_t first = place;
    while (first > 0 && seconds.is_still(first - 1)) --first;
    while (seconds.is_still(place + 1)) ++place;
    const Interval whole = {seconds.span(first).start, seconds.end_of_stillness(place)};
    stretches.push_back({whole.clipped_to(range),
                         first > 0 && seconds.has_frames(first - 1) && seconds.has_frames(place + 1)});
  }
  return stretches;
}

bool seems_idle(const Recording& recording, Interval span) {
  const Series* const cpu = find_series(recording, {"app.cpu.usage"});
  if (cpu == nullptr) return false;
  const Measured least = summarize_series(recording, *cpu, span).min;
  // Many a run begins with a still screen, before the first reading can be made.
  return least ? *least < kQuietApp : least.reason() == metrics::reason::kWarmup;
}

}  // namespace

std::optional<Problem> check_stillness(const Recording& recording, Interval range) {
  const Series* const series = find_series(recording, {"frame.fps", "frame.jank", "frame.time"});
  if (series == nullptr) return std::nullopt;
  Interval freeze;
  Nanos rested = 0;
  for (const auto& [span, is_closed] : still_stretches({recording, *series}, range)) {
    const std::span<const Present> later = frames_in(recording, {span.end, kMaxTime});
    const bool is_timed = !later.empty() && has_frame_time(later.front());
    if (is_timed && range.contains(later.front().time)) continue;
    // Between two frames, the engine leaves out a frame time only on evidence that no frame was due.
    if ((is_closed && !is_timed) || seems_idle(recording, span)) {
      rested += span.length();
    } else if (span.length() >= kShortest && span.length() > freeze.length()) {
      freeze = span;
    }
  }
  if (!freeze.empty()) {
    return Problem{
        std::string(kPossibleFreeze),
        fmt::format(
            "The app may have been frozen: it drew nothing from {:.0f} s to {:.0f} s, and was not seen "
            "to be idle. FPS, frame times and janks leave that time out, so they pass no gate. If "
            "nothing was due then, cut it off with --from or --to.",
            to_seconds(freeze.start), to_seconds(freeze.end))};
  }
  const auto seconds = static_cast<double>(count_ticks(recording, range));
  if (rested < kShortest || to_seconds(rested) <= kRestWorthANote * seconds) return std::nullopt;
  return Problem{std::string(kStillScreen),
                 fmt::format("The app drew nothing in {:.0f} of {:.0f} s. That counts as idle, so FPS, frame "
                             "times and janks leave it out, but a deadlock can look the same.",
                             to_seconds(rested), seconds)};
}

}  // namespace frameowl::recorded
