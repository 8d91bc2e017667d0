#pragma once

#include <vector>

#include "analysis/result/finding.h"
#include "base/measured.h"
#include "model/run.h"

namespace frameowl {

// Reads the GPU's gauges in the light of the frames that were shown. Without frames there is no finding.
std::vector<Finding> read_the_gpu(const Run& run, Interval window, const Measured& throttling_began_s);

}  // namespace frameowl
