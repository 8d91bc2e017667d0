#pragma once

#include <string>
#include <vector>

#include "sim/perfetto_writer/intern_tables.h"
#include "sim/perfetto_writer/packet_log.h"
#include "sim/perfetto_writer/task.h"

namespace frameowl::perfetto::writer {

struct StackFrame {
  // Empty where the profiler found no symbol.
  std::string function;
  std::string library = "/system/lib64/libsimulated.so";
  // Its raw bytes.
  std::string build_id = {};
  std::int64_t address = 0;
  std::int64_t line = 0;
};
// Outermost first.
using CallStack = std::vector<StackFrame>;

// Totals since profiling began.
struct Allocations {
  CallStack stack;
  std::int64_t allocated_bytes = 0;
  std::int64_t freed_bytes = 0;
  std::int64_t allocated_count = 0;
  std::int64_t freed_count = 0;
};

// What a profiler writes on its sequence: traced_perf's samples, or heapprofd's dumps.
class Profiles {
 public:
  Profiles(PacketLog& packets, std::uint32_t sequence) : packets_(packets), lane_{sequence} {}

  // Says that the samples after it are taken there, and not by a clock.
  void sample_at_tracepoint(Nanos time, std::string_view name);
  void sample(Nanos time, const Task& thread, const CallStack& stack, std::uint32_t cpu = 0);
  void lost_samples(Nanos time, std::int64_t count);
  void heap_dump(Nanos time, const Task& process, const std::vector<Allocations>& sites,
                 bool overran = false);

 private:
  std::int64_t intern(const CallStack& stack, Message& interned);
  std::int64_t intern_library(const StackFrame& frame, Message& interned);
  void add(Nanos time, std::uint32_t field, const Message& payload, const Message& interned);

  PacketLog& packets_;
  Lane lane_;
  InternTables interned_;
  std::int64_t dumps_ = 0;
  bool started_ = false;
};

}  // namespace frameowl::perfetto::writer
