#pragma once

#include <map>
#include <string>
#include <vector>

#include "analysis/result/finding.h"
#include "model/run.h"

namespace frameowl::findings {

// Samples or bytes, by the stack that they belong to.
class WeightedStacks {
 public:
  struct Site {
    // The same in two builds.
    std::string id;
    // With the file and line of its heaviest stack.
    Message name;
    double weight = 0;
  };

  void add(StackId stack, double weight) {
    weights_[stack] += weight;
    total_ += weight;
  }
  double total() const { return total_; }

  // The heaviest stacks, as many as a flame graph can show.
  std::vector<Finding::Stack> heaviest(const Run& trace) const;
  // The three heaviest functions. A stack counts for its innermost one that is neither the kernel nor an
  // allocator, named with the nearest caller in the app's own code.
  std::vector<Site> top_sites(const Run& trace) const;

 private:
  std::map<StackId, double> weights_;
  double total_ = 0;
};

}  // namespace frameowl::findings
