#include <algorithm>
#include <map>

#include "analysis/findings/call_stacks.h"
#include "analysis/findings/checks.h"
#include "base/unit_text.h"

namespace frameowl::findings {
namespace {

constexpr double kFewestInLateFrames = 8;
constexpr double kFewestInAll = 20;
constexpr double kLeastUnreleasedBytes = 256 << 10;

// What a sample counts for. Where they differ in weight, one of the mean weight counts as one.
class SampleWeights {
 public:
  explicit SampleWeights(const Profile& profile) {
    if (profile.weight_unit.empty()) return;
    for (const StackSample& sample : profile.samples) mean_ += static_cast<double>(sample.weight);
    mean_ /= static_cast<double>(std::max<std::size_t>(1, profile.samples.size()));
  }

  double of(const StackSample& sample) const {
    return mean_ > 0 ? static_cast<double>(sample.weight) / mean_ : 1;
  }

 private:
  double mean_ = 0;
};

Finding hot_stacks(const Scope& scope, ProcessId process, const WeightedStacks& samples,
                   bool in_late_frames) {
  const Kind kind(in_late_frames ? "hot-stacks-in-late-frames" : "hot-stacks");
  std::vector<Message> sites;
  for (const auto& [id, name, weight] : samples.top_sites(scope.trace)) {
    const bool rounds_to_none = weight < 0.5;
    if (sites.empty() || !rounds_to_none) sites.push_back(kind.words("site", weight, name));
  }
  return kind.make({
      .observation = kind.observed(samples.total(), scope.process_label(process), say_list(sites)),
      .process = process,
      .values = {{"samples", samples.total()}},
      .stacks = samples.heaviest(scope.trace),
      .stack_unit = "samples",
  });
}

WeightedStacks samples_in_late_frames(const Scope& scope, const AppActivity& activity,
                                      const SampleWeights& weights) {
  WeightedStacks stacks;
  if (activity.missed_frames.empty()) return stacks;
  for (const StackSample& sample : scope.trace.profile.samples) {
    if (sample.stack == kNone || !scope.window.contains(sample.time)) continue;
    if (activity.missed_during({sample.time, sample.time + 1}) > 0 &&
        std::ranges::find(activity.frame_threads, sample.thread) != activity.frame_threads.end()) {
      stacks.add(sample.stack, weights.of(sample));
    }
  }
  return stacks;
}

void check_hot_stacks(const Scope& scope, Findings& found) {
  const SampleWeights weights(scope.trace.profile);
  std::map<ProcessId, WeightedStacks> by_process;
  for (const StackSample& sample : scope.trace.profile.samples) {
    if (sample.stack == kNone || !scope.window.contains(sample.time)) continue;
    const ProcessId process = scope.trace.threads[sample.thread].process;
    const App* app = scope.app_of(process);
    if (process != kNone)
      by_process[app != nullptr ? app->processes.front() : process].add(sample.stack, weights.of(sample));
  }
  if (by_process.empty()) return;
  for (const AppActivity& activity : scope.apps) {
    const WeightedStacks late = samples_in_late_frames(scope, activity, weights);
    const WeightedStacks& all = by_process[activity.process()];
    if (late.total() >= kFewestInLateFrames) {
      found.push_back(hot_stacks(scope, activity.process(), late, true));
    } else if (all.total() >= kFewestInAll && &activity == &scope.apps.front()) {
      found.push_back(hot_stacks(scope, activity.process(), all, false));
    }
  }
  // Someone who recorded samples wants to see them, even of a process that draws nothing.
  const auto& [busiest, samples] =
      *std::ranges::max_element(by_process, {}, [](const auto& one) { return one.second.total(); });
  const bool has_nothing_else = scope.trace.observed.size() == 1;
  if (found.empty() && (samples.total() >= kFewestInAll || (has_nothing_else && samples.total() > 0)))
    found.push_back(hot_stacks(scope, busiest, samples, false));
}
const Check kHotStacks(check_hot_stacks);

void check_unreleased_memory(const Scope& scope, Findings& found) {
  std::map<ProcessId, WeightedStacks> by_process;
  for (const HeapSite& site : scope.trace.profile.heap_sites) {
    if (site.unreleased_bytes > 0)
      by_process[site.process].add(site.stack, static_cast<double>(site.unreleased_bytes));
  }
  for (const auto& [process, bytes] : by_process) {
    if (bytes.total() < kLeastUnreleasedBytes) continue;
    const std::vector<WeightedStacks::Site> top = bytes.top_sites(scope.trace);
    const Kind kind("unreleased-allocations");
    std::vector<Message> sites;
    sites.reserve(top.size());
    for (const auto& [id, name, weight] : top) sites.push_back(kind.words("site", size_text(weight), name));
    found.push_back(kind.make({
        .observation = kind.observed(scope.process_label(process), size_text(bytes.total()), say_list(sites)),
        .subject = top.front().id,
        .process = process,
        .values = {{"unreleased_bytes", bytes.total()}, {"largest_site_bytes", top.front().weight}},
        .stacks = bytes.heaviest(scope.trace),
        .stack_unit = "bytes",
    }));
  }
  std::ranges::sort(found, std::greater(),
                    [](const Finding& finding) { return finding.values.at("unreleased_bytes"); });
}
const Check kUnreleasedMemory(check_unreleased_memory);

}  // namespace
}  // namespace frameowl::findings
