#include <fmt/core.h>

#include "analysis/findings/scope.h"
#include "analysis/result/profile_loss.h"
#include "gate/compare/run_values.h"
#include "model/live/recording.h"

namespace frameowl::compare {
namespace {

using findings::Role;
using findings::Scope;

// What a file holds that findings are made from.
enum Source : unsigned {
  kScheduling = 1U << 0,
  kCpuFrequency = 1U << 1,
  kGpuFrequency = 1U << 2,
  kThermal = 1U << 3,
  kBufferCalls = 1U << 4,
  kInput = 1U << 5,
  kTimeline = 1U << 6,
  kStackSamples = 1U << 7,
  kHeapProfile = 1U << 8,
  kMemory = 1U << 9,
  kKills = 1U << 10,
  kVsync = 1U << 11,
  kGpuGauges = 1U << 12,
};

// A finding that is absent counts as 0 only where all of its sources are there.
constexpr std::pair<std::string_view, unsigned> kFindings[] = {
    {"thermal-throttling", kThermal},
    {"cpu-capped", kCpuFrequency},
    {"low-memory-kills", kKills},
    {"memory-pressure", kScheduling},
    {"unreleased-allocations", kHeapProfile},
    {"hot-stacks-in-late-frames", kStackSamples},
    {"hot-stacks", kStackSamples},
    {"busy-thread", kScheduling},
    {"thread-burst", kScheduling},
    {"growing-memory", kMemory},
    {"long-fence-wait", kBufferCalls},
    {"cpu-slow-under-load", kScheduling | kCpuFrequency},
    {"gpu-slow-under-load", kBufferCalls | kGpuFrequency},
    {"cpu-slow-after-input", kScheduling | kCpuFrequency | kInput},
    {"gpu-slow-after-input", kBufferCalls | kGpuFrequency | kInput},
    {"render-on-little-cores", kScheduling | kCpuFrequency | kBufferCalls},
    {"slow-dequeue", kBufferCalls},
    {"slow-queue", kBufferCalls},
    {"buffer-starvation", kBufferCalls},
    {"irregular-presentation", kTimeline},
    {"irregular-vsync", kVsync},
    {"buffer-stuffing", kTimeline},
    {"gpu-tiler-high", kGpuGauges},
    {"gpu-renderer-high", kGpuGauges},
    {"gpu-busy", kGpuGauges},
    {"gpu-idle-low-fps", kGpuGauges},
    {"gpu-within-budget", kGpuGauges},
};

std::string finding_value_name(std::string_view id) { return fmt::format("finding.{}", id); }

unsigned source_of(const Run& trace, const Counter& counter) {
  const std::string_view name = trace.strings[counter.name];
  switch (counter.kind) {
    case CounterKind::kCpuFrequency: return kCpuFrequency;
    case CounterKind::kGpuFrequency: return kGpuFrequency;
    case CounterKind::kTemperature:
    case CounterKind::kCooling: return kThermal;
    case CounterKind::kProcessMemory:
    case CounterKind::kGpuMemory: return kMemory;
    case CounterKind::kApp:
      if (name == "Heap size (KB)") return kMemory;
      return name == "VSYNC-app" || name == "VSYNC" ? kVsync : 0U;
    default: return 0;
  }
}

unsigned sources_of(const Scope& scope) {
  const Run& trace = scope.trace;
  const auto asked = [&](std::string_view category) {
    return std::ranges::count(trace.capture.atrace_categories, category) > 0;
  };
  const auto has_app = [&](std::string_view app) {
    return std::ranges::count(trace.capture.atrace_apps, app) > 0;
  };
  unsigned sources = 0;
  for (const Counter& counter : trace.counters) sources |= source_of(trace, counter);
  if (!trace.sched_span.empty()) sources |= kScheduling;
  if (!scope.apps.front().dequeues.empty() || !scope.apps.front().queues.empty()) sources |= kBufferCalls;
  if (scope.has(Role::kInput) || asked("input")) sources |= kInput;
  if (!trace.display_frames.empty()) sources |= kTimeline;
  if (!trace.profile.samples.empty()) sources |= kStackSamples;
  if (!trace.profile.heap_sites.empty()) sources |= kHeapProfile;
  if (has_app("lmkd") || has_app("*") || asked("memreclaim")) sources |= kKills;
  return sources;
}

unsigned sources_with_losses(const Health& health) {
  const auto has = [&](std::string_view kind) {
    return std::ranges::any_of(health.problems,
                               [&](const Problem& one) { return one.makes_partial && one.kind == kind; });
  };
  return (has(kStackSamplesLost) ? kStackSamples : 0U) | (has(kHeapProfileIncomplete) ? kHeapProfile : 0U);
}

void add_findings(const Analysis& analysis, unsigned sources, Trial& run) {
  const unsigned with_losses = sources_with_losses(analysis.health);
  for (const auto& [id, needs] : kFindings) {
    run.values[finding_value_name(id)] = {(needs & with_losses) != 0 ? Measured::missing("partial-data")
                                          : (sources & needs) == needs
                                              ? Measured(0)
                                              : Measured::missing("source-not-recorded")};
  }
  for (const Finding& finding : analysis.findings) {
    if (finding.process != kNone && std::ranges::count(analysis.apps.front().processes, finding.process) == 0)
      continue;
    Measured& count = run.values[finding_value_name(finding.id)].value;
    if (count || count.reason() != "partial-data") count = (count ? *count : 0) + 1;
  }
}

// The hottest zone at the start.
std::optional<double> celsius_of(const Scope& scope) {
  std::optional<double> hottest;
  for (const Counter& counter : scope.trace.counters) {
    if (counter.kind != CounterKind::kTemperature) continue;
    const std::span<const CounterSample> samples = counter.samples_in(scope.window);
    if (!samples.empty()) hottest = std::max(hottest, std::optional(samples.front().value));
  }
  return hottest;
}

bool has_gpu_gauge(const Trial& run) {
  return run.value_of("fps").value && (run.value_of("ios.foreground.gpu.device_utilization").value ||
                                       run.value_of("android.device.gpu.utilization").value);
}

}  // namespace

std::vector<std::string> finding_value_names() {
  std::vector<std::string> names;
  for (const auto& [id, needs] : kFindings) names.push_back(finding_value_name(id));
  return names;
}

void add_trace_values(const Run& trace, const Analysis& analysis, Trial& run) {
  if (trace.reported || trace.capture.live) {
    add_findings(analysis, has_gpu_gauge(run) ? kGpuGauges : 0U, run);
    return;
  }
  const Scope scope(trace, analysis.apps, analysis.window, 1);
  add_findings(analysis, sources_of(scope), run);
  run.celsius = celsius_of(scope);
  if (const Measured throttled = run.value_of("finding.thermal-throttling").value)
    run.conditions["throttling"] = *throttled > 0 ? "yes" : "no";
}

}  // namespace frameowl::compare
