#pragma once

#include <limits>
#include <optional>

#include "base/units.h"

namespace frameowl {

// A std::optional<Nanos> in half the room, for what a run has by the million.
class OptionalNanos {
 public:
  constexpr OptionalNanos(std::nullopt_t /*none*/ = std::nullopt) {}
  constexpr OptionalNanos(Nanos value) : value_(value) {}
  constexpr OptionalNanos(std::optional<Nanos> value) : value_(value.value_or(kMissing)) {}

  constexpr std::optional<Nanos> get() const { return *this ? std::optional(value_) : std::nullopt; }
  constexpr explicit operator bool() const { return value_ != kMissing; }
  constexpr Nanos operator*() const { return value_; }
  constexpr Nanos value_or(Nanos otherwise) const { return *this ? value_ : otherwise; }
  bool operator==(const OptionalNanos&) const = default;

 private:
  static constexpr Nanos kMissing = std::numeric_limits<Nanos>::min();

  Nanos value_ = kMissing;
};

}  // namespace frameowl
