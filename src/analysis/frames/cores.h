#pragma once

#include <vector>

#include "model/run.h"

namespace frameowl {

struct Core {
  // Null if the trace does not have it.
  const Counter* frequency = nullptr;
  // The highest that the hardware reports or the trace shows; 0 if unknown.
  double top_khz = 0;
  // In the weakest cluster of several.
  bool little = false;
};

class Cores {
 public:
  explicit Cores(const Run& trace);

  std::size_t size() const { return cores_.size(); }
  // Nothing is known of a CPU beyond size().
  Core operator[](std::size_t cpu) const { return cpu < cores_.size() ? cores_[cpu] : Core(); }

 private:
  void mark_little_cores(const Run& trace);

  std::vector<Core> cores_;
};

}  // namespace frameowl
