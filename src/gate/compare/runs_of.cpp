#include "gate/compare/runs_of.h"

#include <fmt/format.h>

#include <set>

#include "analysis/analyze.h"
#include "analysis/phone_tools/apps_without_threads.h"
#include "analysis/problems.h"
#include "analysis/result/recording_summary.h"
#include "gate/compare/numbers.h"
#include "gate/compare/values.h"
#include "model/live/traced_time.h"

namespace frameowl::compare {
namespace {

// "oriole" of "google/oriole/oriole:12/...", and "iPhone15,2" of "iPhone15,2, iOS 17.4".
std::string device_of(const Run& run) {
  if (const std::optional<RecordingInfo>& live = run.capture.live) return live->subject.model;
  const std::string& fingerprint = run.capture.fingerprint;
  const std::string phone = fingerprint.substr(0, std::min(fingerprint.find(':'), fingerprint.find(", ")));
  return phone.substr(phone.rfind('/') + 1);
}

std::string config_of(const Run& run) {
  std::set<std::string> parts(run.capture.atrace_categories.begin(), run.capture.atrace_categories.end());
  for (const RequestedSource& source : run.capture.requested_sources) parts.insert(source.name);
  if (const std::optional<RecordingInfo>& live = run.capture.live) {
    parts.insert(live->plan.metrics.begin(), live->plan.metrics.end());
    for (const auto& [name, version] : live->plan.versions) parts.insert(version);
  }
  return fmt::format("{}", fmt::join(parts, " "));
}

// Its tag, else the app's version.
std::string build_of(const Run& run, const std::string& app) {
  const std::map<std::string, std::string>& tags = run.capture.tags;
  if (const auto tag = tags.find("build"); tag != tags.end()) return tag->second;
  if (run.capture.live) return run.capture.live->subject.app_version;
  const auto package = std::ranges::find(run.packages, app, &Package::name);
  const bool has_version = package != run.packages.end() && package->version_code != 0;
  return has_version ? std::to_string(package->version_code) : "";
}

// The hottest zone at the start.
std::optional<double> celsius_of(const Run& run, Interval window) {
  std::optional<double> hottest;
  for (const Counter& counter : run.counters) {
    if (counter.kind != CounterKind::kTemperature) continue;
    const std::span<const CounterSample> samples = counter.samples_in(window);
    if (!samples.empty()) hottest = std::max(hottest, std::optional(samples.front().value));
  }
  return hottest;
}

bool is_failure(const Problem& problem) {
  return problem.kind == "failed-run" || Mark{.kind = problem.kind}.fails_run();
}

// Such a run passes nothing, not even in the scenes that it finished.
bool is_early_end(const Problem& problem, const Run& run, const Health& health) {
  for (const auto& [source, coverage] : health.coverage) {
    for (const Gap& gap : coverage.unseen) {
      if (gap.reason == problem.kind && gap.span.end > run.span.end + 1) return true;
    }
  }
  return false;
}

// All but its numbers.
Trial describe(const Run& run, const Analysis& analysis, const std::string& file) {
  Trial trial = {.label = file, .file = file, .device = device_of(run), .simulated = run.capture.simulated};
  for (const Problem& problem : analysis.health.problems) {
    if (!problem.makes_partial) continue;
    trial.problems.push_back(problem);
    if (is_early_end(problem, run, analysis.health)) trial.problems.back().sources.clear();
  }
  trial.failed = std::ranges::any_of(trial.problems, is_failure);
  trial.celsius = celsius_of(run, analysis.window);
  trial.conditions = run.capture.conditions;
  trial.conditions["kind of file"] = run.capture.format;
  trial.conditions["device"] = run.capture.fingerprint;
  trial.conditions["target_fps"] = analysis.target_fps ? fmt::format("{:g}", *analysis.target_fps) : "-";
  trial.conditions["config"] = config_of(run);
  if (const std::optional<RecordingInfo>& live = run.capture.live)
    trial.conditions["connection"] = live->subject.connection;
  return trial;
}

void describe_app(const Run& run, const App& app, Trial& trial) {
  constexpr std::size_t kThreadNameLength = 15;
  trial.app = trial.conditions["app"] = app.name;
  trial.app_is_cut = app.name.size() == kThreadNameLength && !run.threads.empty() &&
                     std::ranges::count(run.packages, app.name, &Package::name) == 0;
  trial.build = build_of(run, app.name);
  if (app.debuggable) trial.conditions["debuggable"] = *app.debuggable ? "yes" : "no";
  std::set<std::string_view> sources;
  for (const Frame& frame : app.frames) sources.insert(name_of(frame.source));
  trial.conditions["frame source"] = fmt::format("{}", fmt::join(sources, " "));
}

// Each process is an app of its own, so the first one's numbers leave out what the others drew.
void add_restart(const std::vector<App>& apps, Trial& trial) {
  std::vector<Message> pids;
  for (const App& app : apps) {
    const bool has_drawn = (app.summary.frames && *app.summary.frames > 0) || !app.incidents.empty();
    if (app.name == trial.app && (has_drawn || &app == apps.data()))
      pids.emplace_back(std::to_string(app.pid));
  }
  if (trial.app.empty() || pids.size() < 2) return;
  trial.problems.push_back(
      {"several-processes",
       say("{} ran as several processes ({}), as after a restart, and no one of them speaks for the run. "
           "Repeat the run, or give a pid to --app to judge that process alone.",
           trial.app, say_joined(pids)),
       true});
}

void add_notes(const Health& health, Trial& trial) {
  for (const Problem& problem : health.problems) {
    // The rest is told of the whole run, which holds this part.
    const bool is_of_whole = problem.kind == kStillScreen || problem.kind == "background";
    if (!problem.makes_partial && (problem.kind == kPossibleFreeze || (is_of_whole && !trial.is_part)))
      trial.notes.push_back(problem);
  }
}

// A recording's frame counts where it was shown, which may be after a range that holds most of it.
void doubt_cut_frames(const Health& health, Trial& trial) {
  if (std::ranges::count(health.problems, kEndsInLongFrame, &Problem::kind) == 0) return;
  for (auto& [id, value] : trial.values) {
    const Number number = number_of(id);
    if (value.doubt.empty() && number.summary != Number::Summary::kMean &&
        std::ranges::count(number.sources(), "frames") > 0)
      value.doubt = kUnobserved;
  }
}

Trial with_values(Trial trial, const Run& run, const Analysis& analysis) {
  if (const Interval seen = analysis.window.clipped_to(run.span); !seen.empty())
    trial.seconds = to_seconds(seen.length());
  if (analysis.apps.empty()) {
    trial.problems.push_back({"no-app", say("No app drew or stalled in it. Name one with --app."), true});
    return trial;
  }
  describe_app(run, analysis.apps.front(), trial);
  add_restart(analysis.apps, trial);
  add_notes(analysis.health, trial);
  add_frame_values(run, analysis, trial);
  add_work_values(run, analysis.apps.front(), trial);
  add_counter_values(analysis, trial);
  // The flight recorder's incidents are of a few moments, and so give no rate.
  if (!analysis.recording || has_live_causes(run)) add_cause_values(run, analysis, trial);
  if (analysis.recording) add_series_values(run, analysis, trial);
  add_doubts(analysis, trial);
  // The next scene counts such a frame.
  if (!trial.is_part) doubt_cut_frames(analysis.health, trial);

  trial.length_is_known =
      std::ranges::none_of(trial.values, [](const auto& named) { return named.first.ends_with("_at_most"); });
  if (const Measured observed = trial.value_of("observed_s").value; observed && *observed > 0)
    trial.seconds = *observed;
  if (const Measured throttled = trial.value_of("finding.thermal-throttling").value)
    trial.conditions["throttling"] = *throttled > 0 ? "yes" : "no";
  return trial;
}

void describe_iteration(const Run& run, const App& benchmark, std::size_t iteration, Trial& trial) {
  const ProcessId process = process_of_benchmark(run, benchmark);
  trial.benchmark = run.process_name(process);
  trial.conditions["throttling"] = "no";
  for (const Tally& tally : run.tallies) {
    if (tally.process != process) continue;
    if (tally.name == "thermal_sleep_s" && tally.values[0] > 0) trial.conditions["throttling"] = "yes";
    // What was left out may have been its worst.
    if (const std::string_view metric = metric_left_out(tally);
        !metric.empty() && iteration < tally.values.size() && tally.values[iteration] > 0) {
      for (auto& [id, value] : trial.values) {
        if (is_made_of_samples(id, metric)) value.doubt = kPartialData;
      }
    }
    if (tally.iteration != iteration) continue;
    if (tally.per_frame && tally.name.starts_with("frame"))
      trial.sampled_frames =
          std::max(trial.sampled_frames.value_or(0), static_cast<double>(tally.values.size()));
    if (tally.name != "frameDurationCpuMs") continue;
    trial.frames.of = "frame_duration_cpu";
    for (const double ms : tally.values) trial.frames.add(ms);
  }
}

std::vector<Trial> iterations_of(Trial file, const Run& run, const Analysis& analysis) {
  if (std::ranges::any_of(run.tallies, [](const Tally& tally) { return !metric_left_out(tally).empty(); })) {
    file.problems.push_back({"impossible-values",
                             say("Impossible values were left out, and they may have been the worst. Run the "
                                 "benchmark again; frameowl analyze names the metrics."),
                             true,
                             {Source::kFrames}});
  }
  std::vector<Trial> trials;
  for (const App& benchmark : analysis.apps) {
    for (std::size_t index = 0; index < benchmark.iterations.size(); ++index) {
      Trial& trial = trials.emplace_back(file);
      trial.label = fmt::format("{} #{}", file.label, index + 1);
      trial.scene = benchmark.name;
      for (const NamedValue& named : benchmark.iterations[index]) trial.values[named.name] = {named.value};
      describe_iteration(run, benchmark, index, trial);
      add_doubts(analysis, trial);
    }
  }
  return trials;
}

}  // namespace

std::vector<Trial> runs_of(const Run& run, const Analysis& analysis, const std::string& file,
                           bool with_scenes) {
  Trial described = describe(run, analysis, file);
  std::vector<Trial> trials = iterations_of(described, run, analysis);
  if (!trials.empty()) return trials;
  trials.push_back(with_values(described, run, analysis));
  if (!with_scenes || !analysis.recording) return trials;
  described.is_part = true;
  for (const SceneSummary& scene : analysis.recording->scenes) {
    const Interval span = scene.summary.span;
    described.scene = scene.name;
    const AnalysisOptions part = {.from = span.start - run.span.start,
                                  .to = span.end - run.span.start,
                                  .list_frames = false,
                                  .target_fps = analysis.target_fps};
    trials.push_back(with_values(described, run, analyze(run, part)));
  }
  return trials;
}

}  // namespace frameowl::compare
