#include <algorithm>

#include "analysis/causes/cpu_speeds.h"
#include "analysis/findings/checks.h"
#include "analysis/findings/stretches.h"
#include "base/unit_text.h"

namespace frameowl::findings {
namespace {

bool a_bigger_core_idles(const Scope& scope, Nanos time) {
  for (std::size_t cpu = 0; cpu < scope.trace.cpus.size(); ++cpu) {
    const Column<CpuRun>& runs = scope.trace.cpus[cpu].runs;
    const auto next = std::ranges::upper_bound(runs, time, {}, &CpuRun::start);
    if (!scope.cores[cpu].little && next != runs.begin() && std::prev(next)->thread == kNone) return true;
  }
  return false;
}

void check_little_cores(const Scope& scope, Findings& found) {
  if (!scope.cores[0].little) return;
  for (const AppActivity& activity : scope.apps) {
    std::vector<Interval> held;
    Nanos total = 0;
    std::size_t with_room = 0;
    ThreadId thread = kNone;
    for (const Frame& frame : activity.app->frames) {
      if (!frame.missed() || !frame.span.overlaps(scope.window)) continue;
      const std::optional<Nanos> time = time_held_on_little_cores(scope.view, frame);
      // The layers of one frame share its rendering.
      if (!time || (!held.empty() && held.back() == frame.render->span)) continue;
      const Interval span = held.emplace_back(frame.render->span);
      total += *time;
      thread = frame.render->thread;
      with_room += a_bigger_core_idles(scope, span.start + span.length() / 2) ? 1 : 0;
    }
    if (held.size() < kFewestFramesOnLittleCores) continue;
    const Kind kind("render-on-little-cores");
    found.push_back(kind.make({
        .observation =
            kind.observed(held.size(), scope.thread_label(thread), duration_text(total), with_room),
        .process = activity.process(),
        .evidence = longest_of(held),
        .values = {{"late_frames", held.size()},
                   {"little_core_ms", to_ms(total)},
                   {"frames_with_idle_big_core", with_room}},
    }));
  }
}
const Check kLittleCores(check_little_cores);

}  // namespace
}  // namespace frameowl::findings
