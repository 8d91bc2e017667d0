#pragma once

#include <vector>

#include "analysis/frames/trace_view.h"
#include "analysis/result/app.h"

namespace frameowl::findings {

// What several checks need of one app. Each list is sorted, and within the window.
struct AppActivity {
  const App* app = nullptr;
  // Its main threads and those that draw its frames.
  std::vector<ThreadId> frame_threads;
  std::vector<Interval> missed_frames;
  std::vector<Interval> dequeues;
  std::vector<Interval> queues;
  std::vector<Interval> fence_waits;
  // From a frame's submission until the GPU had finished it.
  std::vector<Interval> gpu_waits;
  std::vector<Interval> inputs;

  ProcessId process() const { return app->processes.empty() ? kNone : app->processes.front(); }
  std::size_t missed_during(Interval span) const;
};

// A stretch in which a thread ran nearly without a break.
struct Saturation {
  ThreadId thread = kNone;
  Interval span;
};

// All that the checks look at. The trace's long columns are walked here, once.
class Scope {
 public:
  Scope(const TraceView& viewed, const std::vector<App>& found_apps, Interval part, unsigned threads);

  const TraceView& view;
  const Run& trace;
  const Interval window;
  const Cores& cores;
  std::vector<AppActivity> apps;
  // Those of apps' threads, of at least kShortestSaturation.
  std::vector<Saturation> saturations;
  static constexpr Nanos kShortestSaturation = 100 * kMillisecond;

  // Those whose time was measured, without Android's own unless one of them is the first.
  std::vector<const AppActivity*> apps_of_the_user() const;

  // Null if the process is not one of `apps`.
  const App* app_of(ProcessId process) const {
    return process == kNone ? nullptr : apps_by_process_[process];
  }
  // Also true for an app that is not one of `apps`, such as one that draws nothing.
  bool is_app(ProcessId process) const;

  // Never empty.
  Message process_label(ProcessId process) const;
  Message thread_label(ThreadId thread) const;

  // Calls visit(span, cpu) for each time that the thread ran in `within`.
  template <class Visit>
  void for_each_run(ThreadId thread, Interval within, const Visit& visit) const {
    const std::span<const StateChange> states = trace.threads[thread].states_from(within.start);
    for (std::size_t at = 0; at < states.size() && states[at].start < within.end; ++at) {
      if (states[at].state != ThreadState::kRunning) continue;
      const Nanos end = at + 1 < states.size() ? states[at + 1].start : trace.sched_span.end;
      if (const Interval run = Interval{states[at].start, end}.clipped_to(within); !run.empty()) {
        visit(run, states[at].cpu);
      }
    }
  }

 private:
  void gather(AppActivity& activity) const;
  void gather_slices(const Thread& thread, AppActivity& activity) const;
  void find_saturations();

  std::vector<const App*> apps_by_process_;
};

}  // namespace frameowl::findings
