#include "import/xctrace/reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>

#include "import/formats.h"
#include "import/xctrace/export.h"
#include "model/reported.h"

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

Error without_frames(const Tables& tables) {
  std::vector<std::string_view> names;
  for (const auto& [name, rows] : tables.row_counts) {
    if (!name.empty()) names.push_back(name);
  }
  std::string what = fmt::format("holds only {}", fmt::join(names, ", "));
  if (names.empty()) what = tables.contents.runs.empty() ? "holds no table" : "is only a table of contents";
  if (tables.was_cut) what = "is cut off";
  if (unnamed_rows(tables) > 0) what = "does not name its tables, and has no table of contents before them";
  return {Error::Kind::kInput,
          fmt::format("is an Instruments export without frames, hitches or hangs: it {}", what),
          "Record with the template Animation Hitches. On a Mac, give the .trace itself; or export "
          "displayed-surfaces-interval, hitches or potential-hangs: xcrun xctrace export --input NAME.trace "
          "--xpath '/trace-toc/run/data/table[@schema=\"hitches\"]'"};
}

std::vector<ReportedSurface> displays_of(const std::vector<DisplayedSurface>& surfaces) {
  std::map<std::string, std::pair<ReportedSurface, Nanos>> by_name;
  for (const DisplayedSurface& surface : surfaces) {
    auto& [display, shown_until] = by_name[surface.display];
    const Nanos present = surface.shown.start;
    if (display.shown.empty() || present > display.shown.back().present)
      display.shown.push_back({present, present - shown_until > kLargestSeam});
    shown_until = std::max(shown_until, surface.shown.end);
  }
  std::vector<ReportedSurface> displays;
  for (auto& [name, entry] : by_name) {
    displays.push_back(std::move(entry.first));
    displays.back().name = name;
  }
  return displays;
}

// The process that the run attached to comes first.
std::vector<ReportedApp> processes_of(const Export& found, const ListedRun& run) {
  std::vector<ReportedApp> apps;
  std::map<std::int64_t, std::size_t> by_pid;
  const auto app_of = [&](const std::string& name, std::int64_t pid) -> ReportedApp& {
    const auto [entry, is_new] = by_pid.try_emplace(pid, apps.size());
    if (is_new) apps.push_back({name, pid});
    return apps[entry->second];
  };
  if (run.pid != 0) app_of(run.process_name, run.pid);
  for (const Delay& hitch : found.hitches) {
    // The older table has no column of processes.
    app_of(hitch.process, hitch.pid != 0 ? hitch.pid : run.pid).hitches.push_back({hitch.span, hitch.label});
  }
  for (const Delay& hang : found.hangs)
    app_of(hang.process, hang.pid).hangs.push_back({hang.span, hang.label});
  return apps;
}

std::vector<ReportedApp> apps_of(const Export& found, const ListedRun& run) {
  std::vector<ReportedApp> apps = processes_of(found, run);
  std::vector<ReportedSurface> displays = displays_of(found.surfaces);
  if (displays.size() == 1 && (run.pid != 0 || apps.size() == 1)) {
    apps.front().surfaces = std::move(displays);
  } else {
    for (ReportedSurface& display : displays) apps.push_back({display.name, 0, {std::move(display)}});
  }
  if (apps.empty()) apps.emplace_back();
  return apps;
}

Nanos end_of_rows(const Export& found) {
  Nanos end = 0;
  for (const DisplayedSurface& surface : found.surfaces) end = std::max(end, surface.shown.end);
  for (const Delay& hitch : found.hitches) end = std::max(end, hitch.span.end);
  for (const Delay& hang : found.hangs) end = std::max(end, hang.span.end);
  return end;
}

Capture capture_of(const Tables& tables, const ListedRun& run) {
  Capture capture = {.format = "xctrace"};
  if (!run.device_model.empty())
    capture.fingerprint = fmt::format("{}, {} {}", run.device_model, run.platform, run.os_version);
  capture.simulated = boost::icontains(run.platform + run.instruments_version, "simulat");
  if (tables.was_cut) capture.losses.push_back({Loss::Kind::kCutFile, 1});
  if (const std::size_t rows = unnamed_rows(tables); rows > 0)
    capture.losses.push_back({Loss::Kind::kDamagedData, rows});
  return capture;
}

}  // namespace

Run read_trace(ByteSource& source, Contents contents) {
  const Export found = read_export(source, std::move(contents));
  const Tables& tables = found.tables;
  const std::vector<ListedRun>& runs = tables.contents.runs;
  const bool is_listed = found.run >= 1 && static_cast<std::size_t>(found.run) <= runs.size();
  const ListedRun run = is_listed ? runs[found.run - 1] : ListedRun();

  Reported reported = {apps_of(found, run)};
  reported.has_hitches = has_table(tables, kHitchesTable) || has_table(tables, kOlderHitchesTable);
  reported.has_hangs = has_table(tables, kHangsTable);
  if (!reported.has_hitches && !reported.has_hangs && !has_table(tables, kSurfacesTable))
    throw without_frames(tables);
  reported.has_duration = run.duration.has_value();
  if (boost::icontains(run.end_reason, "disconnect")) reported.early_end = run.end_reason;
  if (!run.template_name.empty()) reported.conditions["template"] = run.template_name;
  if (runs.size() > 1 || found.run > 1)
    reported.remarks.push_back(fmt::format("The trace has several runs. This is run {}.", found.run));
  if (unnamed_rows(tables) > 0) {
    reported.remarks.emplace_back(
        "A table is not named. Put the output of xctrace export --toc before it, in the same file.");
  }

  Run trace;
  trace.capture = capture_of(tables, run);
  trace.span = {0, std::max(run.duration.value_or(0), end_of_rows(found))};
  set_reported(trace, std::move(reported));
  return trace;
}

}  // namespace frameowl::xctrace

namespace frameowl {

extern const FormatReader kInstrumentsReader = {
    .is_text = true, .recognises = xctrace::looks_like_export, .read = [](ByteSource& source, unsigned) {
      return xctrace::read_trace(source);
    }};

}  // namespace frameowl
