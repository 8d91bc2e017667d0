#include <algorithm>

#include "analysis/apple/apple_incidents.h"
#include "analysis/findings/findings.h"
#include "analysis/phone_tools/apps_without_threads.h"
#include "analysis/range_edges.h"
#include "analysis/steps.h"
#include "base/parallel.h"
#include "catalog/formats.h"
#include "model/apple_slices.h"

namespace frameowl {
namespace {

// The one that was recorded, and those with frames or delays. Failing those, the one that the run has most
// of.
void keep_apps_of_note(const Run& run, std::vector<App>& apps) {
  const auto is_target = [&](const App& app) {
    return std::ranges::count(run.packages, app.name, &Package::name) > 0;
  };
  const auto is_of_note = [&](const App& app) {
    return is_target(app) || !app.incidents.empty() || !app.frames.empty();
  };
  if (std::ranges::any_of(apps, is_of_note)) {
    std::erase_if(apps, [&](const App& app) { return !is_of_note(app); });
    std::ranges::stable_partition(apps, is_target);
    return;
  }
  std::vector<std::size_t> rows(run.processes.size());
  for (const Thread& thread : run.threads) {
    if (thread.process != kNone) rows[thread.process] += thread.slices.size() + thread.states.size();
  }
  for (const StackSample& sample : run.profile.samples) {
    if (const ProcessId process = run.threads[sample.thread].process; process != kNone) ++rows[process];
  }
  const auto busiest = static_cast<ProcessId>(std::ranges::max_element(rows) - rows.begin());
  std::erase_if(apps, [&](const App& app) { return app.processes.front() != busiest; });
}

void add_apple_sources(const Run& run, Health& health) {
  using enum Cause;
  const bool has_states = !run.sched_span.empty();
  const bool has_stacks = !run.profile.samples.empty();
  bool names_waits = !run.profile.waits.empty();
  for (StringId id = 0; id < run.strings.size() && !names_waits; ++id)
    names_waits = run.strings[id].starts_with(kSystemCallSlice);
  std::vector<Cause> seen;
  if (has_states || has_stacks) seen.push_back(kUiWork);
  if (has_states) seen.push_back(kCpuContention);
  if (run.has_wakeups) seen.push_back(kLock);
  if (names_waits) seen.push_back(kIo);
  if (names_waits && has_states) seen.insert(seen.end(), {kSleep, kBinder});
  if (run.observed.contains(Source::kHitches)) seen.insert(seen.end(), {kUiWork, kRenderWork, kGpu});
  health.unchecked_causes = causes_besides(seen);
  if (!catalog::format_has(run.capture.format, "has_tables")) return;
  const auto advise = [&](const Message& words) { health.problems.push_back({"missing-source", words}); };
  if (!run.observed.contains(Source::kHitches) && !run.observed.contains(Source::kHangs))
    advise(
        say("No hitches or hangs. To see when people had to wait, also export the tables hitches and "
            "potential-hangs."));
  if (!has_stacks)
    advise(say("No stack samples, so no function is named. Also export the table time-profile."));
  if (!has_states)
    advise(say("No thread states, so a wait is not followed. Also export the table thread-state."));
  if (has_states && !names_waits)
    advise(say(
        "No system calls, so storage, sleep and other processes look alike. Also export the table syscall."));
}

class AppleThreads final : public AnalysisSteps {
 public:
  using AnalysisSteps::AnalysisSteps;

  void list_apps() override {
    std::vector<App>& apps = analysis_.apps;
    apps = apps_without_threads(run_, analysis_.window, options_.to.has_value(), analysis_.target_fps);
    for (ProcessId process = 0; process < apps.size(); ++process) {
      apps[process].processes = {process};
      apps[process].has_ui_thread = true;
      for (Frame& frame : apps[process].frames) frame.process = process;
    }
    std::erase_if(apps,
                  [&](const App& app) { return run_.processes[app.processes.front()].main_thread == kNone; });
    if (options_.app.empty()) keep_apps_of_note(run_, apps);
  }

  void explain() override {
    parallel_for(analysis_.apps.size(), options_.threads, [&](std::size_t index) {
      apple::explain_delays(view_, analysis_.window, analysis_.apps[index]);
    });
    add_apple_sources(run_, analysis_.health);
    note_frame_cut_by(analysis_.window, run_, analysis_.health);
  }

  void conclude() override { add_findings(view_, analysis_, true, options_.threads); }

 private:
  const TraceView view_{run_, options_.threads};
};

}  // namespace

std::unique_ptr<AnalysisSteps> apple_threads(const Run& run, const AnalysisOptions& options,
                                             Analysis& analysis) {
  return std::make_unique<AppleThreads>(run, options, analysis);
}

}  // namespace frameowl
