#include "analysis/causes/cpu_use.h"

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>

namespace frameowl {

std::vector<CpuUser> users_of_full_cpus(const Run& run, std::span<const Span* const> waits) {
  constexpr std::size_t kUsersListed = 3;
  std::vector<Interval> times;
  Nanos waited = 0;
  for (const Span* wait : waits) {
    if (times.empty() || times.back().end != wait->time.start) times.push_back(wait->time);
    times.back().end = wait->time.end;
    waited += wait->time.length();
  }
  // A thread takes a moment to get to a CPU that has become free.
  const Nanos room = waited / 2;
  Nanos idle = 0;
  std::size_t cpus_seen = 0;
  boost::unordered_flat_map<ThreadId, Nanos> by_thread;
  for (const Cpu& cpu : run.cpus) {
    cpus_seen += cpu.runs.empty() ? 0 : 1;
    for (const Interval time : times) {
      auto next = std::ranges::upper_bound(cpu.runs, time.start, {}, &CpuRun::start);
      for (Nanos at = time.start; at < time.end && !cpu.runs.empty();) {
        const ThreadId thread = next == cpu.runs.begin() ? kNone : std::prev(next)->thread;
        const Nanos until = next == cpu.runs.end() ? time.end : std::min(time.end, (next++)->start);
        (thread == kNone ? idle : by_thread[thread]) += until - at;
        at = until;
      }
      if (idle > room) return {};
    }
  }
  if (cpus_seen < 2) return {};
  std::vector<CpuUser> users;
  users.reserve(by_thread.size());
  for (const auto& [thread, time] : by_thread) users.push_back({thread, time});
  std::ranges::sort(users, {}, [](const CpuUser& user) { return std::pair(-user.time, user.thread); });
  users.resize(std::min(users.size(), kUsersListed));
  return users;
}

}  // namespace frameowl
