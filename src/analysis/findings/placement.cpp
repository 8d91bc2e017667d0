#include <fmt/core.h>

#include <algorithm>

#include "analysis/findings/checks.h"
#include "analysis/findings/stretches.h"
#include "base/unit_text.h"

namespace frameowl::findings {
namespace {

// Light rendering belongs on a little core, so this counts only where it was half of a frame's time.
std::optional<Nanos> time_held_on_little_cores(const Scope& scope, const Frame& frame) {
  if (!frame.render || frame.render->thread == kNone) return std::nullopt;
  Nanos running = 0;
  Nanos little = 0;
  scope.for_each_run(frame.render->thread, frame.render->span, [&](Interval run, unsigned cpu) {
    running += run.length();
    if (scope.cores[cpu].little) little += run.length();
  });
  const bool held = little > 0 && little >= running - running / 10 && little >= frame.span.length() / 2;
  return held ? std::optional(little) : std::nullopt;
}

bool a_bigger_core_idles(const Scope& scope, Nanos time) {
  for (std::size_t cpu = 0; cpu < scope.trace.cpus.size(); ++cpu) {
    const Column<CpuRun>& runs = scope.trace.cpus[cpu].runs;
    const auto next = std::ranges::upper_bound(runs, time, {}, &CpuRun::start);
    if (!scope.cores[cpu].little && next != runs.begin() && std::prev(next)->thread == kNone) return true;
  }
  return false;
}

}  // namespace

void check_little_cores(const Scope& scope, Findings& found) {
  if (!scope.cores[0].little) return;
  for (const AppActivity& activity : scope.apps) {
    std::vector<Interval> held;
    Nanos total = 0;
    std::size_t with_room = 0;
    ThreadId thread = kNone;
    for (const Frame& frame : activity.app->frames) {
      if (!frame.missed() || !frame.span.overlaps(scope.window)) continue;
      const std::optional<Nanos> time = time_held_on_little_cores(scope, frame);
      // The layers of one frame share its rendering.
      if (!time || (!held.empty() && held.back() == frame.render->span)) continue;
      const Interval span = held.emplace_back(frame.render->span);
      total += *time;
      thread = frame.render->thread;
      with_room += a_bigger_core_idles(scope, span.start + span.length() / 2) ? 1 : 0;
    }
    if (held.size() < 3) continue;
    found.push_back({
        .id = "render-on-little-cores",
        .observation = fmt::format("In {} late frames, {} did its work on little cores, {} in all. A bigger "
                                   "core was idle in {} of them.",
                                   held.size(), scope.thread_label(thread), duration_text(total), with_room),
        .candidates =
            {"The thread's cpuset or affinity leaves out the bigger cores.",
             "The scheduler underrates its load, or the bigger cores were taken or paused for heat."},
        .next_check =
            "While the app is in front, read cpuset and Cpus_allowed_list under /proc/PID/task/TID.",
        .cannot_conclude = "That those frames would have been on time on a bigger core.",
        .remedy = "Put the thread in the top-app cpuset and raise its uclamp.min. An app should set no "
                  "affinity, and can use ADPF performance hints.",
        .owner = Finding::Owner::kPlatform,
        .process = activity.process(),
        .evidence = longest_of(held),
        .values = {{"late_frames", held.size()},
                   {"little_core_ms", to_ms(total)},
                   {"frames_with_idle_big_core", with_room}},
    });
  }
}

}  // namespace frameowl::findings
