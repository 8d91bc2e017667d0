#pragma once

#include <vector>

#include "analysis/findings/kind.h"
#include "analysis/findings/scope.h"

namespace frameowl::findings {

using Findings = std::vector<Finding>;

// A constant of this type, in any file of this folder, has its function look at every trace.
class Check {
 public:
  using Look = void (*)(const Scope& scope, Findings& found);

  explicit Check(Look look) { all().push_back(look); }

  static std::vector<Look>& all();
};

}  // namespace frameowl::findings
