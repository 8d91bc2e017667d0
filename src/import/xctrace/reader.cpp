#include "import/xctrace/reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/predicate.hpp>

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
      say("is an Instruments export without frames, hitches or hangs: {}", lack_in(tables)),
      say("Record with the template Animation Hitches. On a Mac, give the .trace itself; or export "
          "displayed-surfaces-interval, hitches or potential-hangs: xcrun xctrace export --input NAME.trace "
          "--xpath '/trace-toc/run/data/table[@schema=\"hitches\"]'")};
}

// The process that the run attached to comes first.
void add_delays(const Export& found, const ListedRun& listed, Run& run) {
  std::map<std::int64_t, ProcessId> by_pid;
  const auto process_of = [&](const std::string& name, std::int64_t pid) {
    const auto [entry, is_new] = by_pid.try_emplace(pid, run.processes.size());
    if (is_new) run.processes.push_back({.pid = pid, .name = run.strings.intern(name)});
    return entry->second;
  };
  using Kind = frameowl::Delay::Kind;
  if (listed.pid != 0) process_of(listed.process_name, listed.pid);
  for (const Delay& hitch : found.hitches) {
    // The older table has no column of processes.
    run.delays.push_back({process_of(hitch.process, hitch.pid != 0 ? hitch.pid : listed.pid), Kind::kHitch,
                          hitch.span, run.strings.intern(hitch.label)});
  }
  for (const Delay& hang : found.hangs)
    run.delays.push_back(
        {process_of(hang.process, hang.pid), Kind::kHang, hang.span, run.strings.intern(hang.label)});
  std::ranges::stable_sort(run.delays, {}, [](const frameowl::Delay& delay) { return delay.span.start; });
}

// Returns the stretches between rows that do not meet.
std::vector<Interval> add_displays(const Export& found, const ListedRun& listed, Run& run) {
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
  const bool is_the_apps = by_name.size() == 1 && (listed.pid != 0 || run.processes.size() == 1);
  for (auto& [name, entry] : by_name) {
    Surface& display = run.surfaces.emplace_back(std::move(entry.first));
    display.name = run.strings.intern(name);
    display.is_display = true;
    display.process = is_the_apps ? 0 : run.processes.size();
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
    if (rows > 0 && !name.empty() && std::ranges::count(kRead, name) == 0)
      capture.unread_sources.push_back(name);
  }
  return capture;
}

}  // namespace

Run read_trace(ByteSource& source, Contents contents) {
  const Export found = read_export(source, std::move(contents));
  const Tables& tables = found.tables;
  const std::vector<ListedRun>& runs = tables.contents.runs;
  const bool is_listed = found.run >= 1 && static_cast<std::size_t>(found.run) <= runs.size();
  const ListedRun listed = is_listed ? runs[found.run - 1] : ListedRun();
  std::vector<Source> sources;
  if (has_table(tables, kSurfacesTable)) sources.push_back(Source::kFrames);
  if (has_table(tables, kHitchesTable) || has_table(tables, kOlderHitchesTable))
    sources.push_back(Source::kHitches);
  if (has_table(tables, kHangsTable)) sources.push_back(Source::kHangs);
  if (sources.empty()) throw without_frames(tables);

  Run run;
  run.capture = capture_of(found, listed);
  run.span = {0, std::max(listed.duration.value_or(0), end_of_rows(found))};
  add_delays(found, listed, run);
  const std::vector<Interval> seams = add_displays(found, listed, run);
  if (run.processes.empty()) run.processes.emplace_back();
  observe_rows(run, sources);
  for (const Interval seam : seams) run.observed[Source::kFrames].lose(seam, "unobserved");
  // Nothing says how long it was meant to last.
  if (boost::icontains(listed.end_reason, "disconnect"))
    doubt_all_sources(run, {run.span.end - 1, kMaxTime}, "disconnected");
  return run;
}

}  // namespace frameowl::xctrace

namespace frameowl {

extern const FormatReader kInstrumentsReader = {
    .is_text = true, .recognises = xctrace::looks_like_export, .read = [](ByteSource& source, unsigned) {
      return xctrace::read_trace(source);
    }};

}  // namespace frameowl
