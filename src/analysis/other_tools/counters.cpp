#include "analysis/result/counters.h"

#include <algorithm>
#include <map>

#include "analysis/other_tools/other_values.h"

namespace frameowl {
namespace {

struct FrameTimes {
  explicit FrameTimes(const App* app) {
    if (app == nullptr) return;
    for (const Frame& frame : app->frames) {
      if (frame.missed()) late.add(frame.span);
      if (frame.verdict == Verdict::kOnTime) on_time.add(frame.span);
    }
    on_time = on_time.intersection(late.missing_in({0, kMaxTime}));
  }

  IntervalSet late;
  IntervalSet on_time;
};

Measured mean_over(const Counter& counter, std::span<const Interval> stretches, std::string_view otherwise) {
  double sum = 0;
  double time = 0;
  for (const Interval stretch : stretches) {
    for_each_step(counter, stretch, [&](Interval held, double value) {
      sum += value * to_ms(held.length());
      time += to_ms(held.length());
    });
  }
  return time > 0 ? Measured(sum / time) : Measured::missing(otherwise);
}

std::optional<CounterSummary> summarize_counter(const Run& run, const Counter& counter, Interval window,
                                                const FrameTimes& frames) {
  const std::span<const CounterSample> samples = counter.samples_in(window);
  CounterSummary summary = {name_of(run, counter), samples.size()};
  const auto note = [&](double value) {
    summary.min = summary.min ? std::min(*summary.min, value) : value;
    summary.max = summary.max ? std::max(*summary.max, value) : value;
    summary.last = value;
  };
  for_each_step(counter, window, [&](Interval, double value) { note(value); });
  // A value that another replaced at once held for no time, and is an extreme even so.
  for (const CounterSample& sample : samples) note(sample.value);
  if (!summary.last) return std::nullopt;
  summary.mean = mean_over(counter, {&window, 1}, "too-few-values");
  summary.in_late_frames = mean_over(counter, frames.late.parts(), "no-frames");
  summary.in_other_frames = mean_over(counter, frames.on_time.parts(), "no-frames");
  return summary;
}

template <class Fits>
std::vector<CounterSummary> summarize_counters(const Run& run, Interval window, const App* app,
                                               const Fits& fits) {
  std::vector<CounterSummary> summaries;
  std::optional<FrameTimes> frames;
  for (const Counter& counter : run.counters) {
    if (!fits(counter)) continue;
    if (!frames) frames.emplace(app);
    if (auto summary = summarize_counter(run, counter, window, *frames))
      summaries.push_back(std::move(*summary));
  }
  std::ranges::sort(summaries, {}, &CounterSummary::name);
  return summaries;
}

std::vector<GpuStage> gpu_stages_of(const Run& run, const App& app, Interval window) {
  if (run.gpu_stages.empty()) return {};
  const FrameTimes frames(&app);
  std::map<std::string_view, GpuStage> by_name;
  for (const AsyncSlice& work : run.gpu_stages) {
    if (!window.contains(work.start) || std::ranges::count(app.processes, work.process) == 0) continue;
    GpuStage& stage = by_name[run.strings[work.name]];
    ++stage.count;
    stage.total += work.end - work.start;
    stage.longest = std::max(stage.longest, work.end - work.start);
    stage.in_late_frames += frames.late.length_in({work.start, work.end});
  }
  std::vector<GpuStage> stages;
  stages.reserve(by_name.size());
  for (auto& [name, stage] : by_name) stages.emplace_back(std::move(stage)).name = name;
  std::ranges::stable_sort(stages, std::greater(), &GpuStage::total);
  return stages;
}

}  // namespace

void add_counters(const Run& run, Analysis& analysis) {
  std::vector<App>& apps = analysis.apps;
  for (App& app : apps) {
    // Those of Android's own apps are Android's.
    if (app.processes.empty() || (app.system && &app != apps.data())) continue;
    const auto is_its = [&](const Counter& counter) {
      return counter.owner == app.pid && is_own_counter(run, counter);
    };
    AppCounters counters = {summarize_counters(run, analysis.window, &app, is_its),
                            gpu_stages_of(run, app, analysis.window)};
    if (!counters.own.empty() || !counters.gpu_stages.empty())
      app.counters = std::make_shared<AppCounters>(std::move(counters));
  }
  const auto is_gpus = [](const Counter& counter) { return counter.kind == CounterKind::kGpuCounter; };
  GpuCounters gpu = {summarize_counters(run, analysis.window, apps.empty() ? nullptr : apps.data(), is_gpus)};
  if (!gpu.all.empty()) analysis.gpu_counters = std::make_shared<GpuCounters>(std::move(gpu));
}

}  // namespace frameowl
