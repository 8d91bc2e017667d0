#pragma once

#include "import/symbols/r8_mapping.h"
#include "model/run.h"

namespace frameowl {

// Undoes R8's names in the stacks and slices of the one app that the mapping fits, and remarks on which that
// is, or on why there is none.
void retrace(Run& run, const R8Mapping& mapping);

}  // namespace frameowl
