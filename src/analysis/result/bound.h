#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "analysis/result/incident.h"
#include "base/measured.h"

namespace frameowl {

// What limits an app's frame rate, in its usual frame.
struct Bound {
  enum class Kind { kCapped, kCpu, kGpu, kUnknown };
  // What it waits for where it is capped.
  enum class Cap { kUncapped, kTimer, kVsync, kDisplay, kUnknown };
  struct Stage {
    // "logic", "render", "submit" or "worker".
    std::string_view role;
    // Empty if the file does not name it.
    std::string thread;
    double work_ms = 0;
  };

  Kind kind = Kind::kUnknown;
  Cap cap = Cap::kUncapped;
  // It was told from each second's load, which does not show what a frame waited for.
  bool is_candidate = false;
  double fps = 0;
  // The busiest first.
  std::vector<Stage> stages;
  // Why there are none.
  std::string_view no_stages = "no-scheduling-data";
  Measured gpu_ms = Measured::missing("no-gpu-time");
  // Of the busiest stage's work: at half of its core's top frequency, or less.
  Measured low_clock_percent = Measured::missing("no-cpu-frequency");
  // Where the time of one frame goes, the largest part first. Empty if that was not followed.
  std::vector<Share> path;

  // The stage that limits it, or that would without the cap. Null for the GPU, and if none is known.
  const Stage* stage() const { return kind == Kind::kGpu || stages.empty() ? nullptr : stages.data(); }
  // Of that stage, or of the GPU.
  Measured work_ms() const;
  // The rate that the slowest of the measured stages allows at these clocks, and how much more that is than
  // now.
  Measured possible_fps() const;
  Measured headroom_fps() const;
};

std::string_view name_of(Bound::Kind kind);
// Cap::kUncapped is empty.
std::string_view name_of(Bound::Cap cap);
std::string_view name_of(Pace::Basis basis);

}  // namespace frameowl
