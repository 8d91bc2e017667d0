#pragma once

#include <mutex>
#include <string>
#include <string_view>

#include "base/clock.h"
#include "model/raw_value.h"

namespace frameowl::devices::ios {

enum class Direction { kSent, kReceived };

constexpr std::string_view kInstrumentsLayer = "instruments";

// The messages of a connection as JSON lines, fit to attach to a public bug report. It keeps only what is
// known to be harmless: shapes, the protocol's own words, and Instruments' numbers.
class Transcript {
 public:
  void add(std::string_view layer, Direction direction, const RawValue& message);
  std::string lines() const;

 private:
  const Nanos start_ = steady_now();
  mutable std::mutex mutex_;
  std::string lines_;
};

}  // namespace frameowl::devices::ios
