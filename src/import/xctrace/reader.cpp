#include "import/xctrace/reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/predicate.hpp>

#include "base/text.h"
#include "import/formats.h"
#include "import/trace_coverage.h"
#include "import/xctrace/export.h"

namespace frameowl::xctrace {
namespace {

// One surface stays on a display until the next comes. Real rows meet to the nanosecond.
constexpr Nanos kLargestSeam = kMillisecond;

std::size_t unnamed_rows(const Tables& tables) {
  const auto found = tables.row_counts.find("");
  return found == tables.row_counts.end() ? 0 : found->second;
}

bool has_table(const Tables& tables, std::string_view schema) {
  return tables.row_counts.contains(std::string(schema));
}

Message lack_in(const Tables& tables) {
  if (unnamed_rows(tables) > 0)
    return say("it does not name its tables, and has no table of contents before them");
  if (tables.was_cut) return say("it is cut off");
  std::vector<Message> names;
  for (const auto& [name, rows] : tables.row_counts) {
    if (!name.empty()) names.emplace_back(name);
  }
  if (!names.empty()) return say("it holds only {}", say_joined(names));
  return tables.contents.runs.empty() ? say("it holds no table") : say("it is only a table of contents");
}

Error without_frames(const Tables& tables) {
  return {
      Error::Kind::kInput,
      say("is an Instruments export without frames, hitches, hangs or threads: {}", lack_in(tables)),
      say("Record with the template Animation Hitches. On a Mac, give the .trace itself; or export "
          "hitches, potential-hangs and time-profile, each as in: xcrun xctrace export --input NAME.trace "
          "--xpath '/trace-toc/run/data/table[@schema=\"hitches\"]'")};
}

// The stages of each swap, and for an update the pid of its app.
class StagesBySwap {
 public:
  explicit StagesBySwap(const std::vector<FrameStage>& stages) {
    for (const FrameStage& stage : stages) {
      const auto table = std::ranges::find(kStageTables, stage.table);
      if (table == kStageTables.end() || stage.swap.empty()) continue;
      const auto kind = static_cast<Kind>((table - kStageTables.begin()) % 3);
      Interval& longest = spans_[{stage.swap, kind, kind == kUpdate ? stage.pid : 0}];
      if (stage.span.length() > longest.length()) longest = stage.span;
    }
  }

  void fill(const Delay& hitch, std::int64_t pid, frameowl::Delay& delay) const {
    delay.update = find(hitch, kUpdate, pid);
    delay.render = find(hitch, kRender, 0);
    delay.gpu = find(hitch, kGpu, 0);
  }

 private:
  enum Kind { kUpdate, kRender, kGpu };

  Interval find(const Delay& hitch, Kind kind, std::int64_t pid) const {
    const auto found = spans_.find({hitch.swap, kind, pid});
    return found == spans_.end() ? Interval() : found->second;
  }

  std::map<std::tuple<std::string_view, Kind, std::int64_t>, Interval> spans_;
};

// Returns the process that the run is about, or kNone: the one that it attached to, else the only one with
// delays.
ProcessId add_delays(const Export& found, const ListedRun& listed) {
  using Kind = frameowl::Delay::Kind;
  ThreadRows& rows = *found.threads;
  Run& run = rows.run;
  const ProcessId attached = listed.pid != 0 ? rows.process(listed.process_name, listed.pid) : kNone;
  const StagesBySwap stages(found.stages);
  for (const Delay& hitch : found.hitches) {
    // The older table has no column of processes.
    const bool takes_only_one = hitch.pid == 0 && listed.pid == 0 && run.processes.size() == 1;
    const std::int64_t pid = takes_only_one ? run.processes[0].pid : hitch.pid != 0 ? hitch.pid : listed.pid;
    run.delays.push_back(
        {rows.process(hitch.process, pid), Kind::kHitch, hitch.span, run.strings.intern(hitch.label)});
    stages.fill(hitch, pid, run.delays.back());
  }
  for (const Delay& hang : found.hangs)
    run.delays.push_back(
        {rows.process(hang.process, hang.pid), Kind::kHang, hang.span, run.strings.intern(hang.label)});
  std::ranges::stable_sort(run.delays, {}, [](const frameowl::Delay& delay) { return delay.span.start; });
  if (attached != kNone) return attached;
  if (run.delays.empty()) return run.processes.size() == 1 ? 0 : kNone;
  const ProcessId first = run.delays.front().process;
  return std::ranges::count(run.delays, first, &frameowl::Delay::process) == std::ssize(run.delays) ? first
                                                                                                    : kNone;
}

// For the query command; they are of the whole display.
void add_stage_slices(const Export& found, Run& run) {
  for (const FrameStage& stage : found.stages) {
    const StringId name = run.strings.intern(stage.table);
    run.async_slices.push_back({stage.span.start, stage.span.end, kNone, name, name});
  }
}

// Returns the stretches between rows that do not meet.
std::vector<Interval> add_displays(const Export& found, ProcessId app, Run& run) {
  std::vector<Interval> seams;
  std::map<std::string, std::pair<Surface, Nanos>> by_name;
  for (const DisplayedSurface& row : found.surfaces) {
    auto& [display, shown_until] = by_name[row.display];
    const Nanos time = row.shown.start;
    if (display.presents.empty()) {
      display.presents.push_back({time});
    } else if (time - shown_until > kLargestSeam) {
      display.presents.push_back({time});
      seams.push_back({shown_until, time});
    } else if (time > display.presents.back().time) {
      display.presents.push_back({time, time - display.presents.back().time});
    }
    shown_until = std::max(shown_until, row.shown.end);
  }
  const bool is_the_apps = by_name.size() == 1 && app != kNone;
  for (auto& [name, entry] : by_name) {
    Surface& display = run.surfaces.emplace_back(std::move(entry.first));
    display.name = run.strings.intern(name);
    display.is_display = true;
    display.process = is_the_apps ? app : run.processes.size();
    if (!is_the_apps) run.processes.push_back({.name = display.name});
  }
  return seams;
}

Nanos end_of_rows(const Export& found) {
  Nanos end = 0;
  for (const DisplayedSurface& surface : found.surfaces) end = std::max(end, surface.shown.end);
  for (const Delay& hitch : found.hitches) end = std::max(end, hitch.span.end);
  for (const Delay& hang : found.hangs) end = std::max(end, hang.span.end);
  return end;
}

Capture capture_of(const Export& found, const ListedRun& listed) {
  const Tables& tables = found.tables;
  Capture capture = {.format = "xctrace"};
  if (!listed.device_model.empty())
    capture.fingerprint = fmt::format("{}, {} {}", listed.device_model, listed.platform, listed.os_version);
  capture.simulated = boost::icontains(listed.platform + listed.instruments_version, "simulat");
  capture.open_ended = !listed.duration;
  if (!listed.template_name.empty()) capture.conditions["template"] = listed.template_name;
  if (tables.contents.runs.size() > 1 || found.run > 1)
    capture.remarks.push_back(say("The trace has several runs. This is run {}.", found.run));
  if (tables.was_cut) capture.losses.push_back({Loss::Kind::kCutFile, 1});
  if (const std::size_t rows = unnamed_rows(tables); rows > 0) {
    capture.losses.push_back({Loss::Kind::kDamagedData, rows});
    capture.remarks.push_back(
        say("A table is not named. Put the output of xctrace export --toc before it, in the same file."));
  }
  constexpr std::array kRead = {kSurfacesTable, kHitchesTable,  kOlderHitchesTable,
                                kHangsTable,    kDisplaysTable, kTimeTable};
  for (const auto& [name, rows] : tables.row_counts) {
    const auto is_among = [&, table = std::string_view(name)](std::span<const std::string_view> names) {
      return std::ranges::count(names, table) > 0;
    };
    if (rows > 0 && !name.empty() && !is_among(kRead) && !is_among(kStageTables) &&
        !is_among(kLifetimeTables) && !is_among(ThreadRows::tables()))
      capture.unread_sources.push_back(name);
  }
  if (!tables.failed.empty()) {
    capture.remarks.push_back(
        say("These tables were too large or could not be exported, and were left out: {}.",
            say_joined({tables.failed.begin(), tables.failed.end()})));
  }
  return capture;
}

}  // namespace

Run read_trace(ByteSource& source, Contents contents, unsigned threads) {
  constexpr std::size_t kCommentReach = 256;
  const bool is_simulated = contains(source.peek(kCommentReach), kSimulatedComment);
  const Export found = read_export(source, std::move(contents), threads);
  const Tables& tables = found.tables;
  const std::vector<ListedRun>& runs = tables.contents.runs;
  const bool is_listed = found.run >= 1 && static_cast<std::size_t>(found.run) <= runs.size();
  const ListedRun listed = is_listed ? runs[found.run - 1] : ListedRun();
  std::vector<Source> sources;
  if (has_table(tables, kSurfacesTable)) sources.push_back(Source::kFrames);
  if (has_table(tables, kHitchesTable) || has_table(tables, kOlderHitchesTable))
    sources.push_back(Source::kHitches);
  if (has_table(tables, kHangsTable)) sources.push_back(Source::kHangs);
  Run& run = found.threads->run;
  if (sources.empty() && run.threads.empty()) throw without_frames(tables);
  const ProcessId app = add_delays(found, listed);
  const std::vector<Interval> seams = add_displays(found, app, run);
  if (!run.threads.empty()) add_stage_slices(found, run);
  std::ranges::copy(found.threads->finish(), std::back_inserter(sources));
  run.capture = capture_of(found, listed);
  run.capture.simulated |= is_simulated;
  run.capture.is_apple = !run.threads.empty();
  if (run.capture.is_apple && listed.pid != 0) run.packages.push_back({listed.process_name});
  if (run.profile.weight_unit == "cycles")
    run.capture.remarks.push_back(
        say("The CPU Profiler weighs each sample by its cycles, and so do the counts of samples here."));
  run.span = {0, std::max({listed.duration.value_or(0), end_of_rows(found), run.span.end})};
  if (run.processes.empty()) run.processes.emplace_back();
  observe_rows(run, sources);
  for (const Interval seam : seams) run.observed[Source::kFrames].lose(seam, "unobserved");
  // Nothing says how long it was meant to last.
  if (boost::icontains(listed.end_reason, "disconnect"))
    doubt_all_sources(run, {run.span.end - 1, kMaxTime}, "disconnected");
  return std::move(run);
}

}  // namespace frameowl::xctrace

namespace frameowl {

extern const FormatReader kInstrumentsReader = {
    .is_text = true,
    .recognises = xctrace::looks_like_export,
    .read = [](ByteSource& source, unsigned threads) { return xctrace::read_trace(source, {}, threads); }};

}  // namespace frameowl
