#pragma once

#include <string>
#include <vector>

namespace frameowl::cli {

// Throws if an output would overwrite an input, a recording or another output. Empty ones are not asked for.
void check_outputs(const std::vector<std::string>& inputs, const std::vector<std::string>& outputs);

}  // namespace frameowl::cli
