#pragma once

#include <string_view>
#include <vector>

#include "import/perfetto/clocks.h"
#include "model/assembly/run_builder.h"

namespace frameowl::perfetto {

// The lines of logcat, which are timed by the wall clock.
class LogReader {
 public:
  explicit LogReader(RunBuilder& builder) : builder_(builder) {}

  void read(std::string_view packet);
  // After RunBuilder::assemble.
  void finish(const Clocks& clocks);

 private:
  struct Unplaced {
    std::uint64_t wall_time = 0;
    std::int32_t tid = 0;
    LogLine line;
  };

  RunBuilder& builder_;
  std::vector<Unplaced> lines_;
};

}  // namespace frameowl::perfetto
