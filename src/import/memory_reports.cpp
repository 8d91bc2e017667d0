#include "import/memory_reports.h"

#include <array>
#include <unordered_map>

#include "model/assembly/sort_by_time.h"

namespace frameowl {

void add_memory_counters(std::vector<MemoryReport> reports, RunBuilder& builder) {
  if (reports.empty()) return;
  sort_by_time(reports, &MemoryReport::time);
  Run& run = builder.trace();
  const std::array names = {builder.intern("file"), builder.intern("anon"), builder.intern("swap"),
                            builder.intern("shmem")};
  std::unordered_map<std::uint32_t, ProcessId> owners;
  for (const MemoryReport& report : reports) {
    ProcessId process = kNone;
    const ThreadId thread = builder.thread_at(report.tid, report.time);
    const ProcessId reporter = thread == kNone ? kNone : run.threads[thread].process;
    if (report.is_own) {
      process = reporter;
      if (report.space != 0) owners[report.space] = process;
    } else if (const auto owner = owners.find(report.space); owner != owners.end()) {
      // A process that reports its former memory as another's is leaving it, and the hash may be used again.
      if (owner->second == reporter)
        owners.erase(owner);
      else
        process = owner->second;
    }
    if (process == kNone) continue;
    builder.add(CounterEvent{report.time, report.bytes, CounterKind::kProcessMemory,
                             static_cast<std::int32_t>(run.processes[process].pid), names[report.kind]});
  }
  // Polls of /proc may have been there before.
  for (Counter& counter : run.counters) {
    if (counter.kind == CounterKind::kProcessMemory) sort_by_time(counter.samples, &CounterSample::time);
  }
}

}  // namespace frameowl
