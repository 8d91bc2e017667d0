#include <algorithm>
#include <map>

#include "analysis/time_use/parts.h"

namespace frameowl {
namespace time_use {
namespace {

ThreadUse use_of(const Run& run, ThreadId thread, Interval window) {
  ThreadUse use = {.busiest = thread, .threads = 1};
  const std::span<const StateChange> states = run.threads[thread].states_from(window.start);
  for (std::size_t at = 0; at < states.size() && states[at].start < window.end; ++at) {
    const Nanos end = at + 1 < states.size() ? states[at + 1].start : run.sched_span.end;
    const Nanos length = Interval{states[at].start, end}.clipped_to(window).length();
    if (states[at].state == ThreadState::kRunning) use.running += length;
    if (states[at].state == ThreadState::kRunnable) use.runnable += length;
    if (at > 0 && is_wakeup(states[at - 1], states[at])) ++use.wakeups;
  }
  return use;
}

// When a process is killed, all its threads wake and end at once, and nothing of it runs for long after.
Nanos before_its_end(const Run& run, const Process& process) {
  const Column<StateChange>& main = run.threads[process.main_thread].states;
  if (!main.empty() && main.back().state == ThreadState::kSleeping) return kMaxTime;
  Nanos last = 0;
  for (const ThreadId id : process.threads) {
    if (!run.threads[id].states.empty()) last = std::max(last, run.threads[id].states.back().start);
  }
  return last - 300 * kMillisecond;
}

}  // namespace

std::string group_name(const TraceView& view, ThreadId thread) {
  return view.trace.is_main_thread(thread) ? "main" : without_numbers(view.thread_name(thread));
}

void add_threads(const Subject& subject, TimeUse& use) {
  const Run& run = subject.view.trace;
  if (use.scheduling_seen == 0) return;
  std::map<std::string, std::pair<ThreadUse, Nanos>> by_name;
  ThreadUse all;
  Nanos on_main_thread = 0;
  for (const ThreadId thread : subject.threads) {
    const ThreadUse one = use_of(run, thread, subject.window);
    if (one.running == 0) continue;
    auto& [group, most_running] = by_name[group_name(subject.view, thread)];
    for (ThreadUse* sum : {&group, &all}) {
      ++sum->threads;
      sum->running += one.running;
      sum->runnable += one.runnable;
      sum->wakeups += one.wakeups;
    }
    if (one.running > most_running) std::tie(group.busiest, most_running) = std::pair(thread, one.running);
    if (run.is_main_thread(thread)) on_main_thread += one.running;
  }
  for (auto& [name, group] : by_name) use.threads.emplace_back(std::move(group.first)).name = name;
  std::ranges::stable_sort(use.threads, std::greater(), &ThreadUse::running);
  use.cpu_ms = to_ms(all.running);
  use.main_thread_cpu_ms = to_ms(on_main_thread);
  use.active_threads = static_cast<double>(all.threads);
  use.wakeups = static_cast<double>(all.wakeups);
}

}  // namespace time_use

std::vector<ThreadId> short_lived_threads(const Run& run, ProcessId process, Interval window) {
  std::vector<ThreadId> threads;
  const Nanos until = time_use::before_its_end(run, run.processes[process]);
  for (const ThreadId id : run.processes[process].threads) {
    const Column<StateChange>& states = run.threads[id].states;
    if (!states.empty() && states.back().state == ThreadState::kDead &&
        window.contains(states.front().start) && states.back().start < until)
      threads.push_back(id);
  }
  return threads;
}

}  // namespace frameowl
