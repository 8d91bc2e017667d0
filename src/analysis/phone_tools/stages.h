#pragma once

#include <array>
#include <span>
#include <vector>

#include "analysis/result/incident.h"
#include "model/surface.h"

namespace frameowl::phone_tools {

// Says in which of its stages a frame of framestats lost its time.
class Stages {
 public:
  static constexpr std::size_t kCount = 10;

  // A stage loses what it takes beyond its median in these frames.
  explicit Stages(std::span<const RenderedFrame* const> on_time);

  // `before` is the window's frame before it, if that is in the same incident: waiting for it is no new loss.
  // But waiting for those `unjudged` is, so it goes to their stages. They are in order of time.
  void add_losses(const RenderedFrame& late, const RenderedFrame* before,
                  std::span<const RenderedFrame* const> unjudged, Incident& incident) const;

 private:
  std::array<Nanos, kCount> typical_ = {};
};

}  // namespace frameowl::phone_tools
