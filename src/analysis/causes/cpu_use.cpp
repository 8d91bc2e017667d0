#include "analysis/causes/cpu_use.h"

#include <algorithm>
#include <map>

namespace frameowl {
namespace {

Nanos idle_time(const Cpu& cpu, Interval time) {
  Nanos idle = 0;
  auto next = std::ranges::upper_bound(cpu.runs, time.start, {}, &CpuRun::start);
  for (Nanos at = time.start; at < time.end;) {
    const bool idles = next == cpu.runs.begin() || std::prev(next)->thread == kNone;
    const Nanos until = next == cpu.runs.end() ? time.end : std::min(time.end, (next++)->start);
    idle += idles ? until - at : 0;
    at = until;
  }
  return idle;
}

}  // namespace

bool were_cpus_full(const Run& run, std::span<const Span* const> waits) {
  // A thread takes a moment to get to a CPU that has become free.
  Nanos room = 0;
  for (const Span* wait : waits) room += wait->time.length() / 2;
  std::size_t cpus_seen = 0;
  for (const Cpu& cpu : run.cpus) {
    if (cpu.runs.empty()) continue;
    ++cpus_seen;
    for (const Span* wait : waits) {
      room -= idle_time(cpu, wait->time);
      if (room < 0) return false;
    }
  }
  return cpus_seen > 1;
}

std::vector<CpuUser> top_cpu_users(std::span<const Span* const> waits) {
  constexpr std::size_t kUsersListed = 3;
  std::map<ThreadId, Nanos> by_thread;
  for (const Span* wait : waits) by_thread[wait->other] += wait->time.length();
  by_thread.erase(kNone);
  std::vector<CpuUser> users;
  users.reserve(by_thread.size());
  for (const auto& [thread, time] : by_thread) users.push_back({thread, time});
  std::ranges::stable_sort(users, std::greater(), &CpuUser::time);
  users.resize(std::min(users.size(), kUsersListed));
  return users;
}

}  // namespace frameowl
