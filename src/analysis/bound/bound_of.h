#pragma once

#include <memory>
#include <optional>

#include "analysis/frames/trace_view.h"
#include "analysis/result/app.h"
#include "analysis/result/bound.h"

// What limits an app's frame rate. Both are null unless it drew enough frames in a row.
namespace frameowl {

// Its frames have their frame times.
std::shared_ptr<const Bound> traced_bound(const TraceView& view, const App& app);
// From the load of its threads and of the GPU. `pace` is the usual one in the range.
std::shared_ptr<const Bound> live_bound(const Run& run, Interval range, const Pace& pace);

// The usual frame, in milliseconds. What was not measured is 0.
struct FrameLoad {
  double interval = 0;
  double period = 0;
  // It keeps the target that the user set.
  bool meets_target = false;
  // Of the busiest thread, with its waits for a CPU; and of the GPU.
  double cpu = 0;
  double gpu = 0;

  // On the frame's critical path, where that is known.
  struct Path {
    double work = 0;
    double timer = 0;
    double vsync = 0;
    double gpu = 0;
  };
  std::optional<Path> path;
  // Without a path: it keeps one rate, and the load of all that could limit it is known.
  bool is_steady_and_seen = false;
};

// The one rule for both: sets its kind, cap and rate.
void classify(const FrameLoad& load, Bound& bound);

}  // namespace frameowl
