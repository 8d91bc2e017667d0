#include <algorithm>
#include <map>

#include "analysis/findings/checks.h"
#include "analysis/time_use/time_use.h"
#include "base/unit_text.h"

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
Message work_during(const Kind& kind, const Run& trace, ThreadId id, Interval span) {
  const Thread& thread = trace.threads[id];
  SliceId slice = thread.slice_at(span.start + span.length() / 2);
  while (slice != kNone && thread.slices[slice].interval().clipped_to(span).length() < span.length() / 2)
    slice = thread.slices[slice].parent;
  return slice == kNone ? "" : kind.words("inside", trace.strings[thread.slices[slice].name]);
}

struct Life {
  Nanos birth = 0;
  StringId name = 0;
};

// A start-up makes many threads too, but keeps them.
std::vector<Life> short_lives(const Scope& scope, ProcessId process) {
  std::vector<Life> lives;
  for (const ThreadId id : short_lived_threads(scope.trace, process, scope.window))
    lives.push_back({scope.trace.threads[id].states.front().start, scope.trace.threads[id].name});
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
    const Kind kind("busy-thread");
    found.push_back(kind.make({
        .observation =
            kind.observed(scope.thread_label(burn.thread), to_ms(running) / to_ms(burn.span.length()) * 100,
                          duration_text(burn.span.length()),
                          work_during(kind, scope.trace, burn.thread, burn.span))
                .capitalized(),
        .process = scope.trace.threads[burn.thread].process,
        .evidence = burn.span,
        .values = {{"duration_ms", to_ms(burn.span.length())}, {"running_ms", to_ms(running)}},
    }));
  }
}
const Check kBusyThreads(check_busy_threads);

void check_thread_bursts(const Scope& scope, Findings& found) {
  const Run& trace = scope.trace;
  for (ProcessId id = 0; id < trace.processes.size(); ++id) {
    const Process& process = trace.processes[id];
    if (process.threads.size() < kThreadsInABurst || !scope.is_app(id)) continue;
    const std::vector<Life> lives = short_lives(scope, id);
    const std::span<const Life> burst = busiest_second(lives);
    if (burst.size() < kThreadsInABurst) continue;
    const Interval span = {burst.front().birth, burst.back().birth + 1};
    // The idle threads of a pool that is shut down are first seen as they end, all at once.
    if (span.length() < 100 * kMillisecond && burst.size() < kMoreThanAPool) continue;
    const std::string_view name = trace.strings[burst[burst.size() / 2].name];
    const Kind kind("thread-burst");
    found.push_back(kind.make({
        .observation = kind.observed(duration_text(span.length()), scope.process_label(id), burst.size(),
                                     name.empty() ? "" : kind.words("such_as", name), lives.size()),
        .subject = without_numbers(name),
        .process = id,
        .evidence = span,
        .values = {{"threads_in_burst", burst.size()}, {"threads", lives.size()}},
    }));
  }
}
const Check kThreadBursts(check_thread_bursts);

}  // namespace
}  // namespace frameowl::findings
