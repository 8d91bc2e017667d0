#pragma once

#include <string_view>

#include "catalog/metrics.h"
#include "live/projector/frame_track.h"

namespace frameowl::metrics {

// How long after the end of its second a sample of this metric is published.
inline Nanos lag_of(std::string_view id) {
  if (id.find(".frame.") == std::string_view::npos) return 0;
  const Metric* const metric = find_metric(id);
  const bool from_presents = metric != nullptr && (metric->policy.starts_with("frame-lag.") ||
                                                   metric->policy.starts_with("layer-presents."));
  return from_presents ? kFrameLag : 0;
}

}  // namespace frameowl::metrics
