#pragma once

#include "base/optional_nanos.h"

namespace frameowl {

// A frame that reached the screen.
struct Present {
  Nanos time = 0;
  // Since the frame before it, on the phone's clock. Missing for the first after a pause or a gap.
  OptionalNanos frame_time;
  // When it was due on the screen, minus `time`: negative for a late frame. Missing where the phone does not
  // say.
  OptionalNanos slack;

  bool operator==(const Present&) const = default;
};

}  // namespace frameowl
