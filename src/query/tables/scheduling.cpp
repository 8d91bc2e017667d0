#include "query/tables/families.h"

namespace frameowl::query {
namespace {

std::string_view letters_of(const StateChange& change) {
  const bool is_variant = (change.flags & StateChange::kVariant) != 0;
  switch (change.state) {
    case ThreadState::kRunning: return "Running";
    case ThreadState::kRunnable: return is_variant ? "R+" : "R";
    case ThreadState::kSleeping: return is_variant ? "I" : "S";
    case ThreadState::kBlocked: return is_variant ? "DK" : "D";
    case ThreadState::kDead: return is_variant ? "Z" : "X";
    case ThreadState::kUnknown: break;
  }
  return {};
}

const StateChange& change_in(const Row& row) { return row.run().threads[row.part.owner].states[row.index]; }

bool was_woken(const StateChange& change) {
  return change.state == ThreadState::kRunnable && (change.flags & StateChange::kPreempted) == 0;
}

Cell state_duration(const Row& row) {
  const StateChange& change = change_in(row);
  return row.index + 1 == row.part.rows ? -1 : (&change + 1)->start - change.start;
}

Cell cpu_while_running(const Row& row) {
  return change_in(row).state == ThreadState::kRunning ? Cell(change_in(row).cpu) : Cell();
}

Cell unique_cpu_while_running(const Row& row) {
  return cpu_while_running(row).is_null() ? Cell() : row.input().ucpu(change_in(row).cpu);
}

Cell io_wait(const Row& row) {
  const StateChange& change = change_in(row);
  const bool waits_for_io = (change.flags & StateChange::kIoWait) != 0;
  return change.state == ThreadState::kBlocked && (waits_for_io || change.detail != kNone)
             ? Cell(waits_for_io)
             : Cell();
}

Cell blocked_function(const Row& row) {
  const StateChange& change = change_in(row);
  if (change.state != ThreadState::kBlocked || change.detail == kNone) return {};
  return row.run().strings[change.detail];
}

Cell waker(const Row& row) {
  return was_woken(change_in(row)) ? row.input().utid(change_in(row).detail) : Cell();
}

Cell woken_by_interrupt(const Row& row) {
  return was_woken(change_in(row)) ? Cell((change_in(row).flags & StateChange::kWokenByInterrupt) != 0)
                                   : Cell();
}

const CpuRun& run_in(const Row& row) { return row.run().cpus[row.part.owner].runs[row.index]; }

// Null for the idle task, and where events were lost before the run's end.
const StateChange* change_after(const Row& row) {
  const CpuRun& run = run_in(row);
  if (run.thread == kNone || row.index + 1 == row.part.rows) return nullptr;
  const Nanos end = (&run + 1)->start;
  const std::span<const StateChange> states = row.run().threads[run.thread].states_from(run.start);
  if (states.size() < 2 || states[0].state != ThreadState::kRunning || states[1].start != end) return nullptr;
  return &states[1];
}

Interval span_of_run(const Row& row) {
  const CpuRun& run = run_in(row);
  return {run.start, row.index + 1 == row.part.rows ? kUnfinished : (&run + 1)->start};
}

Cell end_state(const Row& row) {
  if (run_in(row).thread == kNone && row.index + 1 < row.part.rows) return "R";
  const StateChange* const next = change_after(row);
  return next == nullptr ? Cell() : letters_of(*next);
}

void list_states(Input& input, PartList& parts) {
  for (std::size_t thread = 0; thread < input.run().threads.size(); ++thread)
    parts.add(input, input.run().threads[thread].states.size(), thread);
}

void list_cpu_runs(Input& input, PartList& parts) {
  for (std::size_t cpu = 0; cpu < input.run().cpus.size(); ++cpu)
    parts.add(input, input.run().cpus[cpu].runs.size(), cpu);
}

}  // namespace

void add_scheduling_tables(std::vector<Table>& tables) {
  tables.push_back(
      {"thread_state",
       list_states,
       {
           {"ts", kInteger, [](const Row& row) -> Cell { return change_in(row).start; }, Key::kTime},
           {"dur", kInteger, state_duration},
           {"cpu", kInteger, cpu_while_running},
           {"utid", kInteger,
            [](const Row& row) -> Cell { return row.input().utid(static_cast<ThreadId>(row.part.owner)); },
            Key::kOfPart},
           {"state", kText, [](const Row& row) -> Cell { return letters_of(change_in(row)); }},
           {"io_wait", kInteger, io_wait},
           {"blocked_function", kText, blocked_function},
           {"waker_utid", kInteger, waker},
           {"irq_context", kInteger, woken_by_interrupt},
           {"ucpu", kInteger, unique_cpu_while_running},
       },
       [](const Row& row) { return change_in(row).state != ThreadState::kUnknown; }});
  tables.push_back(
      {"sched",
       list_cpu_runs,
       {
           {"ts", kInteger, [](const Row& row) -> Cell { return run_in(row).start; }, Key::kTime},
           {"dur", kInteger, [](const Row& row) -> Cell { return duration_of(span_of_run(row)); }},
           {"cpu", kInteger, [](const Row& row) -> Cell { return row.part.owner; }, Key::kOfPart},
           {"utid", kInteger,
            [](const Row& row) -> Cell {
              return row.input().utid(run_in(row).thread).value_or(row.input().idle_utid());
            }},
           {"end_state", kText, end_state},
           {"ucpu", kInteger, [](const Row& row) -> Cell { return row.input().ucpu(row.part.owner); },
            Key::kOfPart},
           {"ts_end", kInteger,
            [](const Row& row) -> Cell { return run_in(row).start + duration_of(span_of_run(row)); }},
       }});
}

}  // namespace frameowl::query
