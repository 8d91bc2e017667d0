#pragma once

#include <cstdint>
#include <string>

#include "base/units.h"
#include "model/raw_value.h"

namespace frameowl {

// One message from a phone, before anything is derived from it.
struct RawEvent {
  // The service that sent it, such as "ios.graphics".
  std::string source;
  // The service's channel on this connection; 0 where there are no channels.
  std::int32_t channel = 0;
  // The request that it answers, or the method that the phone called. Empty for a plain sample.
  std::string selector;
  // Counts from 1 for each channel. A gap means that the host dropped events.
  std::uint64_t sequence = 0;
  // When the host read it, on the host's clock.
  Nanos arrival = 0;
  // For a method that the phone called, the array of its arguments.
  RawValue value;
  // If false, `value` is data: the bytes as they came.
  bool decoded = true;
};

}  // namespace frameowl
