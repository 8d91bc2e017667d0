#include "analysis/frames/startups.h"

#include <algorithm>
#include <array>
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

// The start of the first, or the last, of the thread's launch slices of that name in the window.
std::optional<Nanos> first_step(const TraceView& view, ThreadId thread, std::string_view name,
                                Interval window, bool last = false) {
  const Column<Slice>& slices = view.trace.threads[thread].slices;
  const std::vector<SliceId>& steps = view.landmarks(thread).launches;
  std::optional<Nanos> found;
  auto step = std::ranges::lower_bound(steps, window.start, {}, [&](SliceId id) { return slices[id].start; });
  for (; step != steps.end() && slices[*step].start < window.end && (last || !found); ++step) {
    if (view.trace.strings[slices[*step].name].starts_with(name)) found = slices[*step].start;
  }
  return found;
}

Startup::Kind kind_from_steps(const TraceView& view, ThreadId thread, Interval launch) {
  if (first_step(view, thread, "bindApplication", launch)) return Startup::Kind::kCold;
  if (first_step(view, thread, "activityStart", launch)) return Startup::Kind::kWarm;
  return first_step(view, thread, "activityRe", launch) ? Startup::Kind::kHot : Startup::Kind::kUnknown;
}

enum class Kinship { kNone, kSameUser, kSameName };

// An activity may run in "com.example:ui" or under any other name, and the kernel keeps only a name's end.
Kinship kinship(const Run& run, ProcessId process, std::string_view package) {
  constexpr std::size_t kThreadNameSize = 15;
  constexpr std::int64_t kUidsPerUser = 100'000;
  const std::string_view name = run.process_name(process);
  const std::string_view stem = name.substr(0, name.find(':'));
  if (stem == package || (name.size() == kThreadNameSize && stem.size() > 2 && package.ends_with(stem)))
    return Kinship::kSameName;
  const std::optional<std::int64_t> uid = run.processes[process].uid;
  const auto listed = std::ranges::find(run.packages, package, &Package::name);
  return uid && listed != run.packages.end() && *uid % kUidsPerUser == listed->uid % kUidsPerUser
             ? Kinship::kSameUser
             : Kinship::kNone;
}

// Of the processes that started or resumed an activity meanwhile, the closest to the package. One that
// nothing ties to it counts only if it was started for this launch, and no other could be meant.
ProcessId host_of(const TraceView& view, const Launch& launch, const std::vector<ProcessId>& with_steps) {
  ProcessId host = kNone;
  Kinship closest = Kinship::kNone;
  std::vector<ProcessId> strangers;
  bool has_kin = false;
  for (const ProcessId process : with_steps) {
    const ThreadId thread = view.trace.processes[process].main_thread;
    const bool was_started = first_step(view, thread, "bindApplication", launch.span).has_value();
    const bool shows = first_step(view, thread, "activity", launch.span).has_value();
    if (!was_started && !shows) continue;
    const Kinship own = kinship(view.trace, process, launch.package);
    has_kin = has_kin || own != Kinship::kNone;
    if (shows && own > closest) std::tie(host, closest) = std::pair(process, own);
    if (shows && was_started) strangers.push_back(process);
  }
  return !has_kin && strangers.size() == 1 ? strangers.front() : host;
}

// As Macrobenchmark has it: a start-up lasts to the end of the drawing of the first frame that `counts`.
template <class Counts>
const UiFrame* first_frame(const std::vector<UiFrame>& frames, const Counts& counts) {
  const auto found = std::ranges::find_if(
      frames, [&](const UiFrame& one) { return one.ui && one.render && counts(one.ui->span); });
  return found == frames.end() ? nullptr : &*found;
}

Measured time_to(const UiFrame* frame, Nanos start) {
  return frame == nullptr ? Measured::missing("no-frame") : to_ms(frame->render->span.end - start);
}

// When the thread was first seen, if that was in the window.
std::optional<Nanos> birth_in(const Thread& thread, Interval window) {
  const Nanos birth = std::min(thread.states.empty() ? kMaxTime : thread.states.front().start,
                               thread.slices.empty() ? kMaxTime : thread.slices.front().start);
  return window.contains(birth) ? std::optional(birth) : std::nullopt;
}

std::vector<StartupPhase> phases_of(const TraceView& view, Nanos start, const UiFrame& frame) {
  const ThreadId thread = frame.ui->thread;
  const Interval before = {start, frame.ui->span.start};
  const Nanos end = frame.render->span.end;
  const std::optional<Nanos> bound = first_step(view, thread, "bindApplication", before);
  const std::optional<Nanos> created = first_step(view, thread, "activityStart", before);
  const std::array<std::pair<std::string_view, std::optional<Nanos>>, 7> starts = {{
      {"launch", start},
      {"process-start",
       bound ? birth_in(view.trace.threads[thread], {start, *bound - kMillisecond}) : std::nullopt},
      {"bind-application", bound},
      {"activity-start", created ? created : first_step(view, thread, "activityRestart", before)},
      // An activity that only forwards to another is part of starting that one.
      {"activity-resume", first_step(view, thread, "activityResume", before, /*last=*/true)},
      {"first-frame", before.end},
      {"first-render", frame.ui->span.end},
  }};
  std::vector<StartupPhase> phases;
  for (const auto& [name, time] : starts) {
    if (!time || *time >= end || (!phases.empty() && *time < phases.back().span.start)) continue;
    if (!phases.empty()) phases.back().span.end = *time;
    phases.push_back({name, {*time, end}});
  }
  std::erase_if(phases, [](const StartupPhase& phase) { return phase.span.empty(); });
  return phases;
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
  std::vector<ProcessId> with_steps;
  for (ProcessId process = 0; process < view.trace.processes.size(); ++process) {
    const ThreadId thread = view.trace.processes[process].main_thread;
    if (thread != kNone && !view.landmarks(thread).launches.empty()) with_steps.push_back(process);
  }
  for (Launch& launch : launches) launch.host = host_of(view, launch, with_steps);
  return launches;
}

std::vector<Startup> find_startups(const TraceView& view, const std::vector<Launch>& launches,
                                   ProcessId process, std::string_view name) {
  const auto is_its = [&](const Launch& launch) {
    return launch.host != kNone ? launch.host == process : launch.package == name;
  };
  std::vector<Startup> startups;
  if (std::ranges::none_of(launches, is_its)) return startups;
  const ThreadId main_thread = view.trace.processes[process].main_thread;
  const std::vector<UiFrame> frames = find_ui_frames(view, process);
  for (auto launch = launches.begin(); launch != launches.end(); ++launch) {
    if (!is_its(*launch)) continue;
    const Interval span = launch->span;
    const Startup::Kind seen = kind_from_steps(view, main_thread, span);
    const UiFrame* const first = first_frame(frames, [&](Interval ui) { return span.contains(ui.start); });
    Startup startup = {launch->kind != Startup::Kind::kUnknown ? launch->kind : seen, span.start,
                       time_to(first, span.start), Measured::missing("not-reported")};
    if (first != nullptr) startup.phases = phases_of(view, span.start, *first);
    // An earlier or later process of the same app has no part in this launch.
    if (seen == Startup::Kind::kUnknown && !startup.first_frame_ms) continue;

    const auto next = std::ranges::find(launch + 1, launches.end(), launch->package, &Launch::package);
    const Interval until_next = {span.start, next == launches.end() ? kMaxTime : next->span.start};
    if (const std::optional<Nanos> reported = first_step(view, main_thread, "reportFullyDrawn", until_next)) {
      startup.fully_drawn_ms =
          time_to(first_frame(frames, [&](Interval ui) { return ui.end > *reported; }), span.start);
    }
    startups.push_back(std::move(startup));
  }
  return startups;
}

}  // namespace frameowl
