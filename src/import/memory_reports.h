#pragma once

#include <cstdint>
#include <vector>

#include "model/assembly/run_builder.h"

namespace frameowl {

// The kernel's event rss_stat: how much memory of one kind an address space holds now.
struct MemoryReport {
  // As the kernel numbers them.
  enum Kind : std::uint8_t { kFile, kAnonymous, kSwap, kShared, kKinds };

  Nanos time = 0;
  double bytes = 0;
  std::uint32_t tid = 0;
  // A hash of the address space, or 0 on a kernel that gives none.
  std::uint32_t space = 0;
  Kind kind = kFile;
  // False if the thread changed another process's memory, as kswapd does.
  bool is_own = true;
};

// Makes counters of them. Call it after RunBuilder::assemble, which knows each thread's process.
void add_memory_counters(std::vector<MemoryReport> reports, RunBuilder& builder);

}  // namespace frameowl
