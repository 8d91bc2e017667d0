#include "import/xctrace/thread_states.h"

#include <algorithm>

namespace frameowl::xctrace {
namespace {

void add_cpu_runs(const std::vector<StateRow>& rows, Run& run) {
  std::vector<Nanos> busy_until(run.cpus.size(), kMaxTime);
  for (const StateRow& row : rows) {
    if (row.state != ThreadState::kRunning || !row.cpu) continue;
    Column<CpuRun>& runs = run.cpus[*row.cpu].runs;
    if (busy_until[*row.cpu] < row.span.start) runs.push_back({busy_until[*row.cpu], kNone});
    runs.push_back({row.span.start, row.thread});
    busy_until[*row.cpu] = row.span.end;
  }
  for (std::size_t cpu = 0; cpu < run.cpus.size(); ++cpu) {
    if (!run.cpus[cpu].runs.empty()) run.cpus[cpu].runs.push_back({busy_until[cpu], kNone});
  }
}

}  // namespace

void set_state(std::string_view name, StateRow& row) {
  using enum ThreadState;
  // An interrupt borrows the CPU for microseconds, and the thread is not switched out.
  if (name == "Running" || name == "Interrupted") row.state = kRunning;
  if (name == "Runnable" || name == "Preempted") row.state = kRunnable;
  if (name == "Preempted") row.flags |= StateChange::kPreempted;
  if (name == "Blocked" || name == "Idle") row.state = kSleeping;
  if (name == "Terminated") row.state = kDead;
}

void add_thread_states(std::vector<StateRow> rows, Run& run) {
  std::erase_if(rows,
                [](const StateRow& row) { return row.span.empty() && row.state != ThreadState::kRunnable; });
  if (rows.empty()) return;
  std::ranges::stable_sort(rows, [](const StateRow& a, const StateRow& b) {
    return a.span.start != b.span.start ? a.span.start < b.span.start : a.span.end < b.span.end;
  });
  run.sched_span = {rows.front().span.start, 0};
  run.cpus.resize(1);
  std::vector<Nanos> known_until(run.threads.size());
  for (const StateRow& row : rows) {
    Column<StateChange>& states = run.threads[row.thread].states;
    Nanos& until = known_until[row.thread];
    // An export may hold one table twice.
    if (!states.empty() && row.span.start < until) continue;
    const std::uint16_t cpu = row.cpu.value_or(states.empty() ? 0 : states.back().cpu);
    if (!states.empty() && row.span.start > until && states.back().state != ThreadState::kDead)
      states.push_back({until, kNone, cpu});
    const bool runs_on = row.state == ThreadState::kRunning && !states.empty() &&
                         states.back().state == row.state && states.back().cpu == cpu;
    if (!runs_on) states.push_back({row.span.start, row.waker, cpu, row.state, row.flags});
    until = row.span.end;
    run.sched_span.end = std::max(run.sched_span.end, until);
    run.has_wakeups |= row.waker != kNone || (row.flags & StateChange::kWokenByInterrupt) != 0;
    if (cpu >= run.cpus.size()) run.cpus.resize(cpu + 1);
  }
  for (ThreadId id = 0; id < run.threads.size(); ++id) {
    Column<StateChange>& states = run.threads[id].states;
    if (!states.empty() && states.back().state != ThreadState::kDead)
      states.push_back({known_until[id], kNone, 0});
  }
  std::erase_if(rows, [&](const StateRow& row) { return row.cpu >= run.cpus.size(); });
  add_cpu_runs(rows, run);
}

}  // namespace frameowl::xctrace
