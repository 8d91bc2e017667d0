#pragma once

#include <set>

#include "output/html/excerpt.h"

namespace frameowl::html {

// The frequencies of those CPUs. Steps up to `grain` are folded.
std::vector<Excerpt::Clock> cut_clocks(const Run& trace, const std::set<std::uint16_t>& cpus, Interval window,
                                       Nanos grain);

}  // namespace frameowl::html
