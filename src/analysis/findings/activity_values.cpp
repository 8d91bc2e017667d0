#include "analysis/findings/activity_values.h"

#include <algorithm>
#include <numeric>

#include "analysis/findings/low_frequency.h"

namespace frameowl::findings {
namespace {

Measured p99_of_calls(const std::vector<Interval>& calls) {
  std::vector<double> lengths(calls.size());
  std::ranges::transform(calls, lengths.begin(), [](Interval call) { return to_ms(call.length()); });
  return calls.empty() ? Measured::missing("no-buffer-calls")
                       : Distribution(std::move(lengths)).percentile(99);
}

// Each wait for a CPU of the main thread and of those that draw, in milliseconds.
std::vector<double> scheduling_delays(const Scope& scope, const AppActivity& activity) {
  std::vector<double> delays;
  for (const ThreadId thread : activity.frame_threads) {
    const std::span<const StateChange> states = scope.trace.threads[thread].states_from(scope.window.start);
    for (std::size_t at = 0; at + 1 < states.size() && states[at].start < scope.window.end; ++at) {
      if (states[at].state == ThreadState::kRunnable && states[at + 1].state == ThreadState::kRunning)
        delays.push_back(
            to_ms(Interval{states[at].start, states[at + 1].start}.clipped_to(scope.window).length()));
    }
  }
  return delays;
}

}  // namespace

std::vector<NamedValue> activity_values(const Scope& scope, const AppActivity& activity) {
  std::vector<double> delays = scheduling_delays(scope, activity);
  // Without wake-ups only the waits after a preemption would count.
  const bool is_seen = scope.trace.has_wakeups && !delays.empty();
  const auto if_seen = [&](Measured value) {
    return is_seen ? value : Measured::missing("no-scheduling-data");
  };
  const double delayed = std::accumulate(delays.begin(), delays.end(), 0.0);
  const Distribution sorted(std::move(delays));
  std::vector<NamedValue> values;
  if (!scope.trace.capture.is_apple) {
    values = {{"dequeue_p99_ms", p99_of_calls(activity.dequeues)},
              {"queue_p99_ms", p99_of_calls(activity.queues)},
              {"cpu_low_frequency_ms", cpu_low_frequency_ms(scope, activity)},
              {"gpu_low_frequency_ms", gpu_low_frequency_ms(scope, activity)}};
  }
  values.insert(values.end(), {{"sched_delay_ms", if_seen(delayed)},
                               {"sched_delay_p99_ms", if_seen(sorted.percentile(99))},
                               {"sched_delay_max_ms", if_seen(sorted.max())}});
  return values;
}

}  // namespace frameowl::findings
