#pragma once

#include <optional>

#include "analysis/result/finding.h"
#include "model/counter.h"

namespace frameowl::findings {

// The finding, if the bytes that a recording sampled over one life of the app grew steadily.
std::optional<Finding> growing_memory(const Counter& bytes, Interval life, const Message& app,
                                      ProcessId process);

}  // namespace frameowl::findings
