#pragma once

#include <cstdint>
#include <string_view>

#include "model/assembly/run_builder.h"

namespace frameowl::systrace {

// Reads the output of `ps` that tools put beside a trace, for the names of processes and threads.
class ProcessDump {
 public:
  // Takes any line that is not an event, in order.
  void add_line(std::string_view line, RunBuilder& builder);

 private:
  // Before Android 8, one table lists each process and then its threads.
  enum class Table { kNone, kProcesses, kThreads, kBoth };

  bool add_row(std::string_view row, RunBuilder& builder);

  Table table_ = Table::kNone;
  std::uint32_t last_process_ = 0;
  std::uint64_t last_process_size_ = 0;
};

}  // namespace frameowl::systrace
