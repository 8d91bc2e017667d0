#pragma once

#include <optional>
#include <span>
#include <vector>

#include "analysis/causes/path_span.h"
#include "analysis/frames/trace_view.h"

namespace frameowl {

// How fast each CPU ran, from its frequency and what its kind of core does in one cycle.
class CpuSpeeds {
 public:
  explicit CpuSpeeds(const TraceView& view) : run_(view.trace), cores_(view.cores) {}

  // Missing until the CPU's frequency is known.
  std::optional<double> mean_khz(std::size_t cpu, Interval span) const;
  // Speed has no unit, and compares between clusters.
  // Of each span that `counts`, and 0 for the rest and where it is missing.
  std::vector<double> speeds(std::span<const PathSpan> spans, bool (*counts)(const PathSpan&)) const;
  double top_speed(std::size_t cpu) const { return cores_[cpu].top_khz * work_per_khz(cpu); }
  // That of the weakest core that is not a little one, at its highest frequency.
  double speed_of_bigger_core() const;
  // The limit that thermal or power policy had set, if that was below its highest frequency.
  std::optional<double> cap_khz(std::size_t cpu, Nanos time) const;
  // "little", "middle" or "big"; empty if all CPUs are alike or that is unknown.
  std::string_view cluster_of(std::size_t cpu) const;

 private:
  double work_per_khz(std::size_t cpu) const;

  const Run& run_;
  const Cores& cores_;
};

// The time for which little cores rendered a frame. Light rendering belongs there, so this is missing unless
// it was nearly all of the rendering and half of the frame.
std::optional<Nanos> time_held_on_little_cores(const TraceView& view, const Frame& frame);
// In so many late frames it is no chance, but where the thread is kept.
constexpr std::size_t kFewestFramesOnLittleCores = 3;

}  // namespace frameowl
