#pragma once

#include <optional>
#include <vector>

#include "app/trace/results.h"
#include "devices/android/adb/shell.h"

// What Perfetto's daemons cost the phone.
namespace frameowl::tracing {

struct CpuReading {
  // On the host's clock.
  Nanos time = 0;
  // By traced, traced_probes, traced_perf and heapprofd since each started; missing if it does not run.
  std::vector<std::optional<Nanos>> used;
};

CpuReading read_daemon_cpu(devices::android::Shell& shell);
// Fills in the result's `daemons` and `cpu`.
void add_cpu(const CpuReading& before, const CpuReading& after, Probe& result);

}  // namespace frameowl::tracing
