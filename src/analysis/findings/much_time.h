#pragma once

#include "base/units.h"

// From when on a part of an app's time stands out.
namespace frameowl::findings {

constexpr Nanos kMuchOnUiThread = 100 * kMillisecond;
constexpr Nanos kMuchElsewhere = 250 * kMillisecond;

inline bool is_percent_of(Nanos part, int percent, Nanos whole) { return part >= whole / 100 * percent; }

}  // namespace frameowl::findings
