#include "analysis/frames/startups.h"

#include <algorithm>
#include <map>

#include "analysis/frames/ui_frames.h"

namespace frameowl {
namespace {

constexpr std::string_view kLaunching = "launching: ";
constexpr std::string_view kLaunchingActivity = "launchingActivity#";
// An intent this long before a launch belongs to an earlier one.
constexpr Nanos kLongestIntentDelay = 2 * kSecond;

struct LaunchMarks {
  std::vector<Nanos> intents;
  // From "launchingActivity#12:completed-cold:com.example", what follows "completed", by what precedes it.
  std::multimap<std::string_view, std::pair<Nanos, std::string_view>> completions;
};

LaunchMarks find_marks(const TraceView& view) {
  constexpr std::string_view kCompleted = ":completed";
  LaunchMarks marks;
  for (ThreadId thread = 0; thread < view.trace.threads.size(); ++thread) {
    for (const SliceId id : view.landmarks(thread).launches) {
      const Slice& slice = view.trace.threads[thread].slices[id];
      const std::string_view name = view.trace.strings[slice.name];
      if (name.starts_with("MetricsLogger:")) marks.intents.push_back(slice.start);
      if (const std::size_t at = name.find(kCompleted); at != std::string_view::npos) {
        marks.completions.emplace(name.substr(0, at),
                                  std::pair(slice.start, name.substr(at + kCompleted.size())));
      }
    }
  }
  std::ranges::sort(marks.intents);
  return marks;
}

std::optional<Launch> read_completed_launch(const AsyncSlice& slice, std::string_view name,
                                            const LaunchMarks& marks) {
  for (auto [mark, last] = marks.completions.equal_range(name); mark != last; ++mark) {
    const auto [time, rest] = mark->second;
    if (time < slice.start || time - slice.end > kSecond) continue;
    Launch launch = {rest.substr(rest.find(':') + 1), {slice.start, slice.end}};
    for (const Startup::Kind kind : {Startup::Kind::kCold, Startup::Kind::kWarm, Startup::Kind::kHot}) {
      if (rest.starts_with('-') && rest.substr(1).starts_with(name_of(kind))) launch.kind = kind;
    }
    return launch;
  }
  return std::nullopt;
}

std::optional<Nanos> first_step(const TraceView& view, ThreadId thread, std::string_view name,
                                Interval window) {
  for (const SliceId id : view.landmarks(thread).launches) {
    const Slice& slice = view.trace.threads[thread].slices[id];
    if (window.contains(slice.start) && view.trace.strings[slice.name].starts_with(name)) return slice.start;
  }
  return std::nullopt;
}

Startup::Kind kind_from_steps(const TraceView& view, ThreadId thread, Interval launch) {
  if (first_step(view, thread, "bindApplication", launch)) return Startup::Kind::kCold;
  if (first_step(view, thread, "activityStart", launch)) return Startup::Kind::kWarm;
  return first_step(view, thread, "activityRe", launch) ? Startup::Kind::kHot : Startup::Kind::kUnknown;
}

// As Macrobenchmark does: to the end of the drawing of the first frame that `counts`.
template <class Counts>
Measured time_to_frame(const std::vector<UiFrame>& frames, Nanos start, const Counts& counts) {
  const auto found = std::ranges::find_if(
      frames, [&](const UiFrame& one) { return one.ui && one.render && counts(one.ui->span); });
  return found == frames.end() ? Measured::missing("no-frame") : to_ms(found->render->span.end - start);
}

}  // namespace

std::vector<Launch> find_launches(const TraceView& view) {
  const LaunchMarks marks = find_marks(view);
  std::vector<Launch> launches;
  for (const AsyncSlice& slice : view.trace.async_slices) {
    const std::string_view name = view.trace.strings[slice.name];
    std::optional<Launch> launch;
    if (slice.end == kUnfinished) continue;
    if (name.starts_with(kLaunchingActivity)) launch = read_completed_launch(slice, name, marks);
    if (name.starts_with(kLaunching)) launch = {name.substr(kLaunching.size()), {slice.start, slice.end}};
    if (!launch) continue;
    // Android 13 and later write both slices for one launch.
    if (!launches.empty() && launches.back().package == launch->package &&
        launches.back().span.overlaps(launch->span))
      continue;

    const auto after = std::ranges::upper_bound(marks.intents, slice.start);
    const Nanos earliest =
        std::max(slice.start - kLongestIntentDelay, launches.empty() ? 0 : launches.back().span.end);
    if (name.starts_with(kLaunching) && after != marks.intents.begin() && *std::prev(after) >= earliest) {
      launch->span.start = *std::prev(after);
    }
    launches.push_back(*launch);
  }
  return launches;
}

std::vector<Startup> find_startups(const TraceView& view, const std::vector<Launch>& launches,
                                   ProcessId process, std::string_view package) {
  std::vector<Startup> startups;
  if (std::ranges::find(launches, package, &Launch::package) == launches.end()) return startups;
  const ThreadId main_thread = view.trace.processes[process].main_thread;
  const std::vector<UiFrame> frames = find_ui_frames(view, process);
  for (auto launch = launches.begin(); launch != launches.end(); ++launch) {
    if (launch->package != package) continue;
    const Interval span = launch->span;
    const Startup::Kind seen = kind_from_steps(view, main_thread, span);
    Startup startup = {
        launch->kind != Startup::Kind::kUnknown ? launch->kind : seen, span.start,
        time_to_frame(frames, span.start, [&](Interval ui) { return span.contains(ui.start); }),
        Measured::missing("not-reported")};
    // An earlier or later process of the same app has no part in this launch.
    if (seen == Startup::Kind::kUnknown && !startup.first_frame_ms) continue;

    const auto next = std::ranges::find(launch + 1, launches.end(), package, &Launch::package);
    const Interval until_next = {span.start, next == launches.end() ? kMaxTime : next->span.start};
    if (const std::optional<Nanos> reported = first_step(view, main_thread, "reportFullyDrawn", until_next)) {
      startup.fully_drawn_ms =
          time_to_frame(frames, span.start, [&](Interval ui) { return ui.end > *reported; });
    }
    startups.push_back(startup);
  }
  return startups;
}

}  // namespace frameowl
