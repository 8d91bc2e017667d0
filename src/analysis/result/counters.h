#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "base/measured.h"
#include "model/run.h"

namespace frameowl {

// One counter in the window. Means are over time, so a value counts for as long as it held.
struct CounterSummary {
  std::string name;
  std::size_t samples = 0;
  Measured mean;
  Measured min;
  Measured max;
  Measured last;
  // While the app made frames that were late or dropped, and frames that were on time.
  Measured in_late_frames;
  Measured in_other_frames;
};

// The GPU's work of one kind for one app.
struct GpuStage {
  std::string name;
  std::size_t count = 0;
  Nanos total = 0;
  Nanos longest = 0;
  // The part of `total` that lies in frames that were late or dropped.
  Nanos in_late_frames = 0;
};

struct AppCounters {
  // By name.
  std::vector<CounterSummary> own;
  // The costliest first.
  std::vector<GpuStage> gpu_stages;
};

// They count for the whole phone. The frames that they are set beside are those of the first app.
struct GpuCounters {
  std::vector<CounterSummary> all;
};

// Whether an app wrote it, and not Android or its runtime within the app's process.
bool is_own_counter(const Run& run, const Counter& counter);

// With its GPU, where that is not the first.
std::string name_of(const Run& run, const Counter& counter);

// Calls visit(Interval, value) for each stretch of the window in which the counter has one value.
template <class Visit>
void for_each_step(const Counter& counter, Interval window, const Visit& visit) {
  const std::vector<CounterSample>& samples = counter.samples;
  const bool looks_back = counter.kind == CounterKind::kGpuCounter;
  auto at = std::ranges::upper_bound(samples, window.start, {}, &CounterSample::time);
  if (at != samples.begin()) --at;
  for (; at != samples.end() && at->time < window.end; ++at) {
    const bool is_last = at + 1 == samples.end();
    if (is_last && looks_back) return;
    const Interval held = Interval{at->time, is_last ? window.end : at[1].time}.clipped_to(window);
    if (!held.empty()) visit(held, looks_back ? at[1].value : at->value);
  }
}

}  // namespace frameowl
