#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/run.h"

namespace frameowl {

// How fast each CPU ran, from its frequency and, where the trace has it, its capacity.
class CpuSpeeds {
 public:
  explicit CpuSpeeds(const Run& trace);

  // Comparable between CPUs; it has no unit. Missing until the CPU's frequency is known.
  std::optional<double> speed(std::size_t cpu, Interval span) const;
  // Such as "CPU 2 (little cluster) at 300 of 1900 MHz, capped at 800 MHz".
  std::string describe(std::size_t cpu, Interval span) const;
  // "little", "middle" or "big"; empty if all CPUs are alike or that is unknown.
  std::string_view cluster_of(std::size_t cpu) const;

 private:
  struct Core {
    const Counter* frequency = nullptr;
    const Counter* limit = nullptr;
    double max_khz = 0;
    double capacity = 0;
    double work_per_khz = 1;
  };

  std::optional<double> mean_khz(std::size_t cpu, Interval span) const;

  std::vector<Core> cores_;
};

}  // namespace frameowl
