#pragma once

#include <map>
#include <tuple>
#include <vector>

#include "import/perfetto/sequence.h"
#include "import/symbols/stack_table.h"
#include "model/assembly/run_builder.h"

namespace frameowl::perfetto {

// Call stack samples (linux.perf) and native heap dumps (heapprofd).
class ProfileReader {
 public:
  explicit ProfileReader(RunBuilder& builder) : builder_(builder) {}

  void read_sample(std::string_view sample, Timestamp time, Sequence& sequence);
  void read_heap_packet(const Packet& packet, Sequence& sequence);
  // What `traceconv symbolize` appends to a trace.
  void read_symbols(std::string_view module);
  // After RunBuilder::assemble. Returns how many samples had a time that cannot be placed.
  std::uint64_t finish(const Clocks& clocks);

 private:
  struct PendingSample {
    Timestamp time;
    std::uint32_t tid;
    StackId stack;
  };
  struct DumpedSite {
    std::uint64_t dump = 0;
    Timestamp time;
    HeapSite site;
  };

  void read_heap_dump(std::string_view dump, Sequence& sequence);
  StackId stack_of(std::uint64_t callstack, Sequence& sequence);
  StackNode read_frame(std::string_view frame, const Sequence& sequence);
  StringId build_id_of(std::string_view bytes);

  RunBuilder& builder_;
  std::vector<PendingSample> samples_;
  std::vector<Timestamp> dump_times_;
  std::uint64_t lost_samples_ = 0;
  bool skipped_samples_ = false;
  // Counted, as several dumps can have one time.
  std::uint64_t dumps_ = 0;
  std::uint64_t spoiled_dumps_ = 0;
  // By sequence: a dump's call stacks may come in a later packet than its samples.
  std::map<std::uint32_t, std::vector<std::string>> unfinished_dumps_;
  // By pid, heap and stack. Dumps are running totals, so a later one replaces an earlier one.
  std::map<std::tuple<std::int64_t, StringId, StackId>, DumpedSite> sites_;
  StackTable stacks_{builder_.trace().profile.stacks};
  FunctionNames functions_{builder_.trace().strings};
  SourceLines source_lines_;
};

}  // namespace frameowl::perfetto
