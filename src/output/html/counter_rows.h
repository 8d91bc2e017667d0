#pragma once

#include "output/html/excerpt.h"

namespace frameowl::html {

// Adds the own counters of its first thread's process, the GPU's work for that, and the GPU's counters.
// Changes and stages that are shorter than `grain` are folded.
void add_counter_rows(const Run& trace, Nanos grain, Excerpt& excerpt);

}  // namespace frameowl::html
