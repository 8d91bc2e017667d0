#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <span>
#include <vector>

#include "analysis/causes/cpu_speeds.h"
#include "analysis/causes/path_span.h"
#include "analysis/frames/trace_view.h"
#include "base/measured.h"

namespace frameowl {

// Where an app's typical frame spends its time: the medians of a sample of its frames that were on time.
class Baseline {
 public:
  Baseline(const TraceView& view, std::span<const Frame> frames);

  Measured typical_frame_ms() const { return typical_frame_ms_; }

  // Moves the part of running time that a CPU of the usual speed would have saved to Cause::kSlowCpu.
  // `frame` is null for a stall.
  void split_off_slow_cpu(std::vector<PathSpan>& spans, const Frame* frame) const;
  // Lowers the spans' weights by what the typical frame spends in the same places.
  void subtract(std::vector<PathSpan>& spans) const;

 private:
  using Times = boost::unordered_flat_map<std::uint64_t, Nanos>;

  std::uint64_t place_of(const PathSpan& span) const;
  Times times_by_place(const std::vector<PathSpan>& spans) const;

  const TraceView& view_;
  CpuSpeeds speeds_;
  Times typical_;
  // For work on the UI thread, and on the render thread; 0 where unknown.
  std::array<double, 2> typical_speed_ = {};
  bool is_kept_on_little_cores_ = false;
  Measured typical_frame_ms_;
};

}  // namespace frameowl
