#include <algorithm>
#include <utility>

#include "analysis/findings/checks.h"
#include "analysis/time_use/time_use.h"
#include "base/unit_text.h"

namespace frameowl::findings {
namespace {

constexpr Nanos kShortestWatch = 10 * kSecond;
constexpr double kLeastWakeupsASecond = 2;

struct Wakeups {
  std::size_t count = 0;
  // Those in which there was any.
  Nanos seconds = 0;
};

Wakeups wakeups_of(const Thread& thread, Interval within) {
  Wakeups wakeups;
  Nanos latest_second = -1;
  const std::span<const StateChange> states = thread.states_from(within.start);
  for (std::size_t at = 1; at < states.size() && states[at].start < within.end; ++at) {
    if (!is_wakeup(states[at - 1], states[at])) continue;
    ++wakeups.count;
    const Nanos second = (states[at].start - within.start) / kSecond;
    if (std::exchange(latest_second, second) != second) ++wakeups.seconds;
  }
  return wakeups;
}

Message section_text(const Kind& kind, const TimeUse& use, const ThreadUse& threads) {
  for (const Section& section : use.sections) {
    if (section.is_own && section.thread == threads.name && section.states &&
        section.states->running >= threads.running / 2)
      return kind.words("mostly", shortened(section.name));
  }
  return {};
}

void check_wakeups(const Scope& scope, Findings& found) {
  const Kind kind("frequent-wakeups");
  const Interval seen = scope.window.clipped_to(scope.trace.sched_span);
  if (seen.length() < kShortestWatch) return;
  const auto keeps_waking = [&](ThreadId thread) {
    const Wakeups wakeups = wakeups_of(scope.trace.threads[thread], seen);
    return wakeups.seconds * 10 >= seen.length() / kSecond * 9 &&
           static_cast<double>(wakeups.count) >= kLeastWakeupsASecond * to_seconds(seen.length());
  };
  for (const AppActivity* activity : scope.apps_of_the_user()) {
    // Drawing wakes threads for good reason, and shows on RenderThread even where frames were not recorded.
    const ThreadId render = scope.view.render_thread_of(activity->process());
    if (!activity->app->frames.empty() || (render != kNone && keeps_waking(render))) continue;
    const TimeUse& use = *activity->app->time_use;
    const auto threads =
        std::ranges::find_if(use.threads, [&](const ThreadUse& one) { return keeps_waking(one.busiest); });
    if (threads == use.threads.end()) continue;
    const std::size_t count = wakeups_of(scope.trace.threads[threads->busiest], seen).count;
    const double rate = static_cast<double>(count) / to_seconds(seen.length());
    Nanos running = 0;
    scope.for_each_run(threads->busiest, seen, [&](Interval run, unsigned) { running += run.length(); });
    found.push_back(kind.make({
        .observation = kind.observed(scope.thread_label(threads->busiest),
                                     say_count(static_cast<double>(count), "{} time", "{} times"),
                                     duration_text(seen.length()), rate, grouped_ms(running),
                                     section_text(kind, use, *threads))
                           .capitalized(),
        .subject = threads->name,
        .process = activity->process(),
        .values = {{"wakeups", count}, {"wakeups_per_s", rate}, {"running_ms", to_ms(running)}},
    }));
  }
}
const Check kWakeups(check_wakeups);

}  // namespace
}  // namespace frameowl::findings
