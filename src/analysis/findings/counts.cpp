#include "analysis/findings/counts.h"

#include <algorithm>

#include "analysis/findings/kind.h"
#include "analysis/result/time_use.h"

namespace frameowl::findings {
namespace {

std::string_view source_of(const Run& run, const Counter& counter) {
  const std::string_view name = run.strings[counter.name];
  switch (counter.kind) {
    case CounterKind::kCpuFrequency: return "cpu-frequency";
    case CounterKind::kGpuFrequency: return "gpu-frequency";
    case CounterKind::kTemperature:
    case CounterKind::kCooling: return "thermal";
    case CounterKind::kProcessMemory:
    case CounterKind::kGpuMemory: return "memory";
    case CounterKind::kEnergy: return "power-rails";
    case CounterKind::kApp:
      if (name == "Heap size (KB)") return "memory";
      return name == "VSYNC-app" || name == "VSYNC" ? "vsync" : "";
    default: return "";
  }
}

// The profilers have buffers of their own, so what they lose spoils only the findings made from them.
bool is_spoiled(const Health& health, std::string_view source) {
  for (const Source profiler : {Source::kStacks, Source::kHeap}) {
    const auto coverage = health.coverage.find(profiler);
    if (source == name_of(profiler) && coverage != health.coverage.end() && !coverage->second.is_whole())
      return true;
  }
  return false;
}

}  // namespace

Inputs sources_of(const TraceView& view) {
  const Run& run = view.trace;
  const auto asked = [&](std::string_view category) {
    return std::ranges::count(run.capture.atrace_categories, category) > 0;
  };
  const auto traces = [&](std::string_view app) {
    return std::ranges::count(run.capture.atrace_apps, app) > 0;
  };
  Inputs sources;
  for (const Counter& counter : run.counters) sources.insert(source_of(run, counter));
  if (!run.sched_span.empty()) sources.insert("scheduling");
  if (view.names.has(SliceRole::kInput) || asked("input")) sources.insert("input");
  if (!run.display_frames.empty()) sources.insert("frame-timeline");
  if (!run.profile.samples.empty()) sources.insert("stacks");
  if (!run.profile.heap_sites.empty()) sources.insert("heap");
  if (traces("lmkd") || traces("*") || asked("memreclaim")) sources.insert("kills");
  if (asked("power")) sources.insert("power");
  return sources;
}

Inputs sources_of_gauges(const Run& run, const App& app) {
  const auto is_read = [](const Series& series) {
    const std::string& metric = series.key.metric;
    return (metric.ends_with(".gpu.device_utilization") || metric.ends_with(".gpu.utilization")) &&
           std::ranges::count(series.reasons, 0) > 0;
  };
  Inputs sources;
  if (app.summary.pacing.fps && std::ranges::any_of(run.series, is_read)) sources.insert("gpu-gauges");
  if (app.summary.pace.period > 0) sources.insert("refresh-rate");
  return sources;
}

Inputs with_those_of(const AppActivity& activity, Inputs sources) {
  if (!activity.dequeues.empty() || !activity.queues.empty()) sources.insert("buffer-calls");
  if (activity.app->summary.refresh_hz) sources.insert("refresh-rate");
  const TimeUse& use = *activity.app->time_use;
  if (use.main_thread_sections_ms) sources.insert("sections");
  if (use.binder_calls) sources.insert("binder");
  if (use.lock_waits) sources.insert("runtime");
  return sources;
}

std::vector<NamedValue> count_findings(const Run& run, const Analysis& analysis, const App& app,
                                       const Inputs& sources) {
  std::vector<NamedValue> counts;
  for (const catalog::Entry& kind : kinds().all()) {
    if (!applies_to(run, kind)) continue;
    double count = 0;
    for (const Finding& finding : analysis.findings) {
      const bool is_its = finding.process == kNone || std::ranges::count(app.processes, finding.process) > 0;
      if (finding.id == kind.id && is_its) ++count;
    }
    Measured value = count;
    for (const std::string_view source : kind.list("sources")) {
      if (count == 0 && !sources.contains(source)) value = Measured::missing("source-not-recorded");
      if (is_spoiled(analysis.health, source)) value = Measured::missing("partial-data");
    }
    counts.push_back({std::string(kind.id), value});
  }
  return counts;
}

}  // namespace frameowl::findings
