#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <string>
#include <string_view>

#include "import/systrace/reader.h"

namespace frameowl::systrace {

inline Run read_text(std::string_view text, const ReadOptions& options = {}) {
  return read_trace(*open_memory(text), options);
}

// An event `micros` after second 100.
inline std::string line(int tid, int cpu, int micros, std::string_view event) {
  return fmt::format("    <...>-{:<5} [{:03}] d..3 {}.{:06}: {}\n", tid, cpu, 100 + micros / 1'000'000,
                     micros % 1'000'000, event);
}
constexpr Nanos at(int micros) { return 100 * kSecond + micros * kMicrosecond; }

inline std::string switch_line(int cpu, int micros, int from, std::string_view state, int to) {
  return line(from, cpu, micros,
              fmt::format("sched_switch: prev_comm=t{0} prev_pid={0} prev_prio=120 prev_state={1} ==> "
                          "next_comm=t{2} next_pid={2} next_prio=120",
                          from, state, to));
}

inline const Thread& thread_of(const Run& trace, std::int64_t tid) {
  for (const Thread& thread : trace.threads) {
    if (thread.tid == tid) return thread;
  }
  throw std::out_of_range("no such thread");
}

}  // namespace frameowl::systrace
