#pragma once

#include <span>
#include <string>
#include <vector>

#include "analysis/causes/culprit_slices.h"
#include "analysis/result/incident.h"

namespace frameowl {

// The functions of one stack sample that have names, outermost first and without the kernel's.
using SampledStack = std::vector<const StackNode*>;

std::vector<SampledStack> stacks_during(const Run& run, const Work& work);
// With its file and line where those are known.
std::string function_label(const Run& run, const StackNode& node);

// Divides running time that none of the app's sections names among the functions that were sampled in it.
// Without samples that is the share as it was.
std::vector<Share> divide_by_function(const TraceView& view, Share share, const SpansInSlice& part);

}  // namespace frameowl
