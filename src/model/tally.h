#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/thread.h"

// What the phone's own tools judged or counted.
namespace frameowl {

struct Delay {
  enum class Kind : std::uint8_t { kHitch, kHang };

  ProcessId process = kNone;
  Kind kind = Kind::kHitch;
  Interval span;
  // Such as "Microhang". May be empty.
  StringId label = 0;
  // The stages of a hitch's frame: in the app, in the render server and on the GPU. Empty where not recorded.
  Interval update = {};
  Interval render = {};
  Interval gpu = {};
};

// Numbers without times, such as a line of gfxinfo's summary or a metric of Macrobenchmark.
struct Tally {
  ProcessId process = kNone;
  std::string name;
  // Of a benchmark.
  std::optional<std::uint32_t> iteration;
  // It has a value for each frame.
  bool per_frame = false;
  std::vector<double> values;
};

}  // namespace frameowl
