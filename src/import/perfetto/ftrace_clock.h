#pragma once

#include <map>

#include "import/perfetto/ftrace_bundle.h"

namespace frameowl::perfetto {

// Kernels before 4.10 cannot trace on the boot clock. The recorder then reads both clocks each time it
// empties the kernel's buffers, so the reading that applies to an event is never later in the file.
class FtraceClock {
 public:
  void learn(const BundleInfo& bundle) {
    if (bundle.clock_pair) boot_times_.insert(*bundle.clock_pair);
  }

  // Both leave alone a trace that is on the boot clock.
  void convert(EventBatch& batch) const;
  void convert(BundleInfo& bundle) const;

 private:
  Nanos to_boot_time(Nanos time) const;

  std::map<Nanos, Nanos> boot_times_;
};

}  // namespace frameowl::perfetto
