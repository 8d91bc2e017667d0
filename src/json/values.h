#pragma once

#include <cmath>
#include <optional>
#include <string_view>

#include "base/measured.h"
#include "json/json.h"

namespace frameowl {

inline std::optional<std::string_view> text_or_null(std::string_view text) {
  return text.empty() ? std::nullopt : std::optional(text);
}

inline std::optional<double> number_or_null(const Measured& value) {
  return value ? std::optional(*value) : std::nullopt;
}

// An analysis is reported to the millionth, which is a nanosecond for milliseconds.
inline double to_millionth(double value) {
  return std::abs(value) < 1e9 ? std::round(value * 1e6) / 1e6 + 0.0 : value;  // the sum turns -0 into 0
}

inline Measured to_millionth(const Measured& value) { return value ? Measured(to_millionth(*value)) : value; }

}  // namespace frameowl
