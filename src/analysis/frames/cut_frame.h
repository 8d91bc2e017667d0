#pragma once

#include <span>

#include "model/present.h"

namespace frameowl {

// The frame that was under way at `time` and shown after it, if that is a jank. Else null.
const Present* long_frame_across(std::span<const Present> all, Nanos time);

}  // namespace frameowl
