#include "analysis/result/bound.h"

#include <algorithm>

namespace frameowl {

Measured Bound::work_ms() const {
  if (kind == Kind::kGpu) return gpu_ms;
  return stages.empty() ? Measured::missing(no_stages) : stages[0].work_ms;
}

Measured Bound::possible_fps() const {
  if (kind == Kind::kCpu || kind == Kind::kGpu) return fps;
  if (stages.empty()) return Measured::missing(no_stages);
  if (kind == Kind::kUnknown) return Measured::missing("bound-unknown");
  return std::max(fps, 1000 / std::max(stages[0].work_ms, gpu_ms ? *gpu_ms : 0));
}

Measured Bound::headroom_fps() const {
  const Measured possible = possible_fps();
  return possible ? *possible - fps : possible;
}

}  // namespace frameowl
