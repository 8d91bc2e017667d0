#pragma once

#include <vector>

#include "import/symbols/stack_table.h"
#include "import/xctrace/tables.h"

namespace frameowl::xctrace {

// Turns backtraces into a run's stacks. Xcode 12 lists addresses, later ones frames with their binaries, and
// Xcode 26 wraps those in a tagged backtrace. Each has the innermost call first.
class Backtraces {
 public:
  explicit Backtraces(Run& run) : run_(run), table_(run.profile.stacks) {}

  // kNone for null, and for one without frames.
  StackId stack_of(const Row& row, const Value* backtrace);

 private:
  void add_frames(const Row& row, const Value& backtrace);
  void add_addresses(std::string_view addresses, std::string_view leaf_name);
  StackNode node_of(const Value& frame);

  Run& run_;
  StackTable table_;
  // Each frame that was seen, by its memo.
  std::vector<StackNode> frames_;
  // Of the backtrace that is being read.
  std::vector<StackNode> calls_;
};

}  // namespace frameowl::xctrace
