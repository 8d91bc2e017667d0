#pragma once

#include <vector>

#include "analysis/result/incident.h"

namespace frameowl {

// Groups the incidents' shares by cause and culprit; most time lost first.
std::vector<Culprit> rank_culprits(const std::vector<Incident>& incidents);

}  // namespace frameowl
