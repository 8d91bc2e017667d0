#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "model/thread.h"

namespace frameowl {

// An index into Profile::stacks: the innermost function of a call stack.
using StackId = std::uint32_t;

struct StackNode {
  StackId caller = kNone;
  // Empty where the profiler found no symbol.
  StringId function = 0;
  StringId library = 0;
  StringId build_id = 0;
  // Within the library's file.
  std::uint64_t address = 0;
  // Empty and 0 without symbols that have them.
  StringId file = 0;
  std::uint32_t line = 0;
  // The compiler put it inside its caller.
  bool inlined = false;
};

struct StackSample {
  Nanos time = 0;
  ThreadId thread = kNone;
  StackId stack = kNone;
  // What it stands for, in Profile::weight_unit; 0 without one.
  std::int64_t weight = 0;
};

// What one call stack had allocated and not freed, at the process's last heap dump.
struct HeapSite {
  ProcessId process = kNone;
  StackId stack = kNone;
  std::int64_t unreleased_bytes = 0;
  std::int64_t unreleased_count = 0;
  std::int64_t allocated_bytes = 0;
};

struct Profile {
  std::vector<StackNode> stacks;
  // Sorted by time.
  std::vector<StackSample> samples;
  // "ns" or "cycles"; empty where all samples count alike.
  std::string_view weight_unit;
  // Where threads stood that waited, or called the kernel. Sorted by time.
  std::vector<StackSample> waits;
  std::vector<HeapSite> heap_sites;
  // The libraries that came with the app, where the file tells them from the system's.
  std::vector<StringId> own_libraries;
};

}  // namespace frameowl
