#pragma once

#include <cstdint>
#include <string>

namespace frameowl::perfetto::writer {

// A thread, as the kernel knows it. A process is its main thread.
struct Task {
  std::int32_t tid = 0;
  std::int32_t pid = 0;
  std::string name;
};

inline Task idle_task() { return {0, 0, "swapper"}; }

// The state in which a thread leaves its CPU, as kernels from 4.14 on number them.
enum class Leaves : std::int64_t {
  kRunnable = 0,
  kSleeping = 1,
  kBlocked = 2,
  kDead = 0x10,
  kIdle = 0x80,
  kPreempted = 0x100,
};

}  // namespace frameowl::perfetto::writer
