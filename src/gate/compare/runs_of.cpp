#include "gate/compare/runs_of.h"

#include <fmt/format.h>

#include <set>

#include "analysis/analyze.h"
#include "analysis/phone_tools/apps_without_threads.h"
#include "analysis/result/recording_summary.h"
#include "gate/compare/run_values.h"
#include "model/live/recording.h"

namespace frameowl::compare {
namespace {

// "oriole" of "google/oriole/oriole:12/...", and "iPhone15,2" of "iPhone15,2, iOS 17.4".
std::string device_of(const Run& trace) {
  if (trace.capture.live) return trace.capture.live->subject.model;
  const std::string& fingerprint = trace.capture.fingerprint;
  const std::string phone = fingerprint.substr(0, std::min(fingerprint.find(':'), fingerprint.find(", ")));
  return phone.substr(phone.rfind('/') + 1);
}

std::string config_of(const Run& trace) {
  std::set<std::string> parts(trace.capture.atrace_categories.begin(), trace.capture.atrace_categories.end());
  for (const RequestedSource& source : trace.capture.requested_sources) parts.insert(source.name);
  if (trace.capture.live) {
    const Plan& plan = trace.capture.live->plan;
    parts.insert(plan.metrics.begin(), plan.metrics.end());
    for (const auto& [name, version] : plan.versions) parts.insert(version);
  }
  return fmt::format("{}", fmt::join(parts, " "));
}

bool is_failure(const Problem& problem) {
  return problem.kind == "failed-run" || Mark{.kind = problem.kind}.fails_run();
}

// All but its numbers.
Trial describe(const Run& trace, const Analysis& analysis, const std::string& file) {
  Trial run = {.label = file, .file = file, .device = device_of(trace), .simulated = trace.capture.simulated};
  std::ranges::copy_if(analysis.health.problems, std::back_inserter(run.problems), &Problem::makes_partial);
  run.failed = std::ranges::any_of(run.problems, is_failure);
  run.conditions = trace.capture.conditions;
  run.conditions["kind of file"] = trace.capture.format;
  run.conditions["device"] = trace.capture.fingerprint;
  run.conditions["config"] = config_of(trace);
  if (trace.capture.live) run.conditions["connection"] = trace.capture.live->subject.connection;
  return run;
}

// In the order of their starts, and split where one has no frame time.
void add_listed_frames(const App& app, Trial& run) {
  std::vector<Segment> segments(1);
  std::vector<Event> late;
  std::set<std::string_view> sources;
  for (std::size_t index = 0; index < app.frames.size(); ++index) {
    const Frame& frame = app.frames[index];
    sources.insert(name_of(frame.source));
    if (frame.missed()) late.push_back({static_cast<double>(index) / static_cast<double>(app.frames.size())});
    if (frame.frame_time) {
      segments.back().push_back(*frame.frame_time);
    } else if (frame.verdict != Verdict::kDropped && !segments.back().empty()) {
      segments.emplace_back();
    }
  }
  run.conditions["frame source"] = fmt::format("{}", fmt::join(sources, " "));
  add_frame_values(app, segments, late, run);
}

using Causes = std::bitset<kMostCauses>;

Causes set_of(const std::vector<Cause>& causes) {
  Causes set;
  for (const Cause cause : causes) set.set(static_cast<std::size_t>(cause));
  return set;
}

Causes checked_causes(const Run& trace, const Analysis& analysis) {
  using enum Cause;
  const App& app = analysis.apps.front();
  const bool has_judged_frames = !app.frames.empty() && app.summary.late;
  const Causes recorded = ~set_of(analysis.health.unchecked_causes);
  if (!trace.lacks_threads() || trace.capture.live) {
    if (has_judged_frames) return recorded;
    // Then only a stall can be an incident, and the main thread's stall is none of these.
    const Causes of_frames =
        set_of({kRenderWork, kShaderCompile, kTextureUpload, kBufferWait, kGpu, kCompositor});
    return app.summary.stalls ? recorded & ~of_frames : Causes();
  }
  const bool has_stages =
      has_judged_frames && std::ranges::count(app.frames, FrameSource::kFramestats, &Frame::source) > 0;
  return has_stages || trace.observed.contains(Source::kHitches) ? recorded : Causes();
}

// What is counted by verdict says nothing of the frames that have none.
void limit_coverage_to_judged(const FrameSummary& summary, Trial& run) {
  if (!summary.late || !summary.unjudged || !summary.frames || *summary.frames == 0) return;
  const double judged = 1 - *summary.unjudged / *summary.frames;
  for (auto& [id, value] : run.values) {
    if (id == "late" || id == "late_percent" || id == "dropped" || id == "stuffed" || id == "lost_ms" ||
        id.starts_with("cause."))
      value.coverage = std::min(value.coverage, judged);
  }
}

Trial with_values(Trial run, const Run& trace, const Analysis& analysis) {
  if (const Interval seen = analysis.window.clipped_to(trace.span); !seen.empty())
    run.seconds = to_seconds(seen.length());
  if (analysis.apps.empty()) {
    run.problems.push_back({"no-app", "No app drew or stalled in it. Name one with --app.", true});
    return run;
  }
  const App& app = analysis.apps.front();
  run.app = run.conditions["app"] = app.name;
  if (app.debuggable) run.conditions["debuggable"] = *app.debuggable ? "yes" : "no";
  if (trace.capture.live) {
    // Its incidents are left out: the flight recorder keeps only some, so they give no rate.
    add_recorded_values(trace, analysis, run);
  } else {
    add_listed_frames(app, run);
    run.checked_causes = checked_causes(trace, analysis);
    run.length_is_known =
        std::ranges::none_of(run.values, [](const auto& named) { return named.first.ends_with("_at_most"); });
    add_cause_values(app, analysis.window, run);
    if (const Measured observed = run.value_of("observed_s").value; observed && *observed > 0)
      run.seconds = *observed;
  }
  limit_coverage_to_judged(app.summary, run);
  add_trace_values(trace, analysis, run);
  return run;
}

void add_frame_durations(const Run& trace, const App& benchmark, std::size_t iteration, Trial& run) {
  const ProcessId process = process_of_benchmark(trace, benchmark);
  run.conditions["throttling"] = "no";
  for (const Tally& tally : trace.tallies) {
    if (tally.process != process) continue;
    if (tally.name == "thermal_sleep_s" && tally.values[0] > 0) run.conditions["throttling"] = "yes";
    if (tally.name != "frameDurationCpuMs" || tally.iteration != iteration) continue;
    run.frames.of = "frame_duration_cpu";
    for (const double ms : tally.values) run.frames.add(ms);
  }
}

std::vector<Trial> iterations_of(const Trial& file, const Run& trace, const std::vector<App>& benchmarks) {
  std::vector<Trial> runs;
  for (const App& benchmark : benchmarks) {
    for (std::size_t index = 0; index < benchmark.iterations.size(); ++index) {
      Trial& run = runs.emplace_back(file);
      run.label = fmt::format("{} #{}", file.label, index + 1);
      run.scene = benchmark.name;
      for (const NamedValue& named : benchmark.iterations[index]) run.values[named.name] = {named.value};
      add_frame_durations(trace, benchmark, index, run);
    }
  }
  return runs;
}

}  // namespace

std::vector<Trial> runs_of(const Run& trace, const Analysis& analysis, const std::string& file,
                           bool with_scenes) {
  Trial described = describe(trace, analysis, file);
  if (!trace.tallies.empty()) {
    std::vector<Trial> iterations = iterations_of(described, trace, analysis.apps);
    if (!iterations.empty()) return iterations;
  }
  std::vector<Trial> runs = {with_values(described, trace, analysis)};
  if (!with_scenes || !analysis.recording) return runs;
  described.is_part = true;
  for (const SceneSummary& scene : analysis.recording->scenes) {
    const Interval span = scene.summary.span;
    described.scene = scene.name;
    const AnalysisOptions part = {
        .from = span.start - trace.span.start, .to = span.end - trace.span.start, .list_frames = false};
    runs.push_back(with_values(described, trace, analyze(trace, part)));
  }
  return runs;
}

}  // namespace frameowl::compare
