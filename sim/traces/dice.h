#pragma once

#include <cstdint>
#include <random>

namespace frameowl::sim {

// Not the standard distributions, whose results differ between libraries.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : engine_(seed) {}

  std::int64_t between(std::int64_t low, std::int64_t high) {
    return low + static_cast<std::int64_t>(engine_() % (high - low + 1));
  }
  // Within 15% of `value`.
  std::int64_t about(std::int64_t value) { return between(value * 85 / 100, value * 115 / 100); }
  bool one_in(std::int64_t count) { return between(1, count) == 1; }

 private:
  std::mt19937_64 engine_;
};

}  // namespace frameowl::sim
