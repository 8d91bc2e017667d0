#pragma once

#include <vector>

#include "model/live/recording.h"

// Frame metrics are published a tick late. An export puts them beside the rest of their second, and
// statistics make up for the last one.
namespace frameowl::recorded {

// The frame metrics that the run's end kept from being published, from the stored frames: those of the last
// tick's second, and of the part of a second after it if that has a jank. Each time is its second's end.
std::vector<Tick> unpublished_seconds(const Recording& recording);

// Those of one series that were measured and tell of the range. A running recording will publish them itself.
std::vector<double> unpublished_values(const Recording& recording, const Series& series, Interval range);

// With every sample, those too, at the tick that ends its second. Not for the analysis, which expects the
// lag.
Recording by_second(Recording recording);

}  // namespace frameowl::recorded
