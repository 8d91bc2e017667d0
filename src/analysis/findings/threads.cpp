#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "analysis/findings/checks.h"
#include "base/words.h"

namespace frameowl::findings {
namespace {

constexpr Nanos kLongBurn = kSecond;
constexpr std::size_t kThreadsInABurst = 30;
constexpr std::size_t kMoreThanAPool = 100;

// The runtime's compiler is meant to run flat out for a while after a start.
bool is_runtime_compiler(const Run& trace, ThreadId thread) {
  return trace.strings[trace.threads[thread].name].starts_with("Jit thread");
}

// The innermost slice that holds most of the span, as words to append.
std::string work_during(const Run& trace, ThreadId id, Interval span) {
  const Thread& thread = trace.threads[id];
  SliceId slice = thread.slice_at(span.start + span.length() / 2);
  while (slice != kNone && thread.slices[slice].interval().clipped_to(span).length() < span.length() / 2)
    slice = thread.slices[slice].parent;
  return slice == kNone ? "" : fmt::format(", in {}", trace.strings[thread.slices[slice].name]);
}

struct Life {
  Nanos birth = 0;
  StringId name = 0;
};

// When a process is killed, all its threads wake and end at once, and nothing of it runs for long after.
Nanos before_its_end(const Run& trace, const Process& process) {
  const Column<StateChange>& main = trace.threads[process.main_thread].states;
  if (!main.empty() && main.back().state == ThreadState::kSleeping) return kMaxTime;
  Nanos last = 0;
  for (const ThreadId id : process.threads) {
    if (!trace.threads[id].states.empty()) last = std::max(last, trace.threads[id].states.back().start);
  }
  return last - 300 * kMillisecond;
}

// Threads that were first seen and ended within the window. A start-up makes many threads too, but keeps
// them.
std::vector<Life> short_lives(const Scope& scope, const Process& process) {
  std::vector<Life> lives;
  const Nanos until = before_its_end(scope.trace, process);
  for (const ThreadId id : process.threads) {
    const Column<StateChange>& states = scope.trace.threads[id].states;
    if (states.empty() || states.back().state != ThreadState::kDead ||
        !scope.window.contains(states.front().start))
      continue;
    if (states.back().start >= until) continue;
    lives.push_back({states.front().start, scope.trace.threads[id].name});
  }
  std::ranges::sort(lives, {}, &Life::birth);
  return lives;
}

std::span<const Life> busiest_second(std::span<const Life> lives) {
  std::span<const Life> most;
  for (std::size_t first = 0, last = 0; last < lives.size(); ++last) {
    while (lives[last].birth - lives[first].birth >= kSecond) ++first;
    if (last + 1 - first > most.size()) most = lives.subspan(first, last + 1 - first);
  }
  return most;
}

}  // namespace

void check_busy_threads(const Scope& scope, Findings& found) {
  std::map<std::int64_t, Saturation> longest_by_pid;
  for (const Saturation& one : scope.saturations) {
    if (one.span.length() < kLongBurn || is_runtime_compiler(scope.trace, one.thread)) continue;
    Saturation& longest = longest_by_pid[scope.trace.processes[scope.trace.threads[one.thread].process].pid];
    if (one.span.length() > longest.span.length()) longest = one;
  }
  for (const auto& [pid, burn] : longest_by_pid) {
    Nanos running = 0;
    scope.for_each_run(burn.thread, burn.span, [&](Interval run, unsigned) { running += run.length(); });
    found.push_back({
        .id = "busy-thread",
        .observation = sentence(
            fmt::format("{} kept a CPU {:.0f}% busy for {}{}.", scope.thread_label(burn.thread),
                        to_ms(running) / to_ms(burn.span.length()) * 100, duration_text(burn.span.length()),
                        work_during(scope.trace, burn.thread, burn.span))),
        .candidates = {"A costly computation.", "A loop that polls or spins where it could wait."},
        .next_check = "Record call stacks (linux.perf) of that process.",
        .cannot_conclude = "That the work was needless. It costs battery and heat either way.",
        .remedy = "Make the work cheaper, and wait on a condition instead of polling.",
        .process = scope.trace.threads[burn.thread].process,
        .evidence = burn.span,
        .values = {{"duration_ms", to_ms(burn.span.length())}, {"running_ms", to_ms(running)}},
    });
  }
}

void check_thread_bursts(const Scope& scope, Findings& found) {
  const Run& trace = scope.trace;
  for (ProcessId id = 0; id < trace.processes.size(); ++id) {
    const Process& process = trace.processes[id];
    if (process.threads.size() < kThreadsInABurst || !scope.is_app(id)) continue;
    const std::vector<Life> lives = short_lives(scope, process);
    const std::span<const Life> burst = busiest_second(lives);
    if (burst.size() < kThreadsInABurst) continue;
    const Interval span = {burst.front().birth, burst.back().birth + 1};
    // The idle threads of a pool that is shut down are first seen as they end, all at once.
    if (span.length() < 100 * kMillisecond && burst.size() < kMoreThanAPool) continue;
    const std::string_view name = trace.strings[burst[burst.size() / 2].name];
    found.push_back({
        .id = "thread-burst",
        .observation = fmt::format("Within {}, {} started {} threads that it did not keep{}; {} in all.",
                                   duration_text(span.length()), scope.process_label(id), burst.size(),
                                   name.empty() ? "" : fmt::format(", such as \"{}\"", name), lives.size()),
        .candidates = {"A new thread for each task.",
                       "A pool without a limit, or a new pool or client for each request."},
        .next_check = "Search the code for the threads' name, or see which thread woke each of them first.",
        .cannot_conclude = "That it delayed a frame. Each thread costs CPU time and memory to start.",
        .remedy = "Run the tasks on one shared pool with a limit.",
        .process = id,
        .evidence = span,
        .values = {{"threads_in_burst", burst.size()}, {"threads", lives.size()}},
    });
  }
}

}  // namespace frameowl::findings
