#include "analysis/causes/cpu_use.h"

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>

#include "base/seek.h"

namespace frameowl {
namespace {

// Stops counting beyond `enough`.
Nanos idle_time(const Cpu& cpu, std::span<const Interval> times, Nanos enough) {
  Nanos idle = 0;
  std::size_t next = cpu.runs.size() / 2;
  for (const Interval time : times) {
    next = seek_after(cpu.runs, next, time.start, &CpuRun::start);
    for (Nanos at = time.start; at < time.end;) {
      const bool idles = next == 0 || cpu.runs[next - 1].thread == kNone;
      const Nanos until = next == cpu.runs.size() ? time.end : std::min(time.end, cpu.runs[next++].start);
      idle += idles ? until - at : 0;
      at = until;
    }
    if (idle > enough) break;
  }
  return idle;
}

}  // namespace

bool were_cpus_full(const Run& run, std::span<const PathSpan* const> waits) {
  // A thread takes a moment to get to a CPU that has become free.
  Nanos room = 0;
  std::vector<Interval> times;
  for (const PathSpan* wait : waits) {
    room += wait->time.length() / 2;
    if (times.empty() || times.back().end != wait->time.start) times.push_back(wait->time);
    times.back().end = wait->time.end;
  }
  std::size_t cpus_seen = 0;
  for (const Cpu& cpu : run.cpus) {
    if (cpu.runs.empty()) continue;
    ++cpus_seen;
    room -= idle_time(cpu, times, room);
    if (room < 0) return false;
  }
  return cpus_seen > 1;
}

std::vector<CpuUser> top_cpu_users(std::span<const PathSpan* const> waits) {
  constexpr std::size_t kUsersListed = 3;
  boost::unordered_flat_map<ThreadId, Nanos> by_thread;
  for (const PathSpan* wait : waits) by_thread[wait->other] += wait->time.length();
  by_thread.erase(kNone);
  std::vector<CpuUser> users;
  users.reserve(by_thread.size());
  for (const auto& [thread, time] : by_thread) users.push_back({thread, time});
  std::ranges::sort(users, {}, [](const CpuUser& user) { return std::pair(-user.time, user.thread); });
  users.resize(std::min(users.size(), kUsersListed));
  return users;
}

}  // namespace frameowl
