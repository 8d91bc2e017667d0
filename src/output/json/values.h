#pragma once

#include <cmath>
#include <optional>
#include <string_view>

#include "base/measured.h"
#include "output/json/json.h"

namespace frameowl {

inline std::optional<std::string_view> text_or_null(std::string_view text) {
  return text.empty() ? std::nullopt : std::optional(text);
}

inline std::optional<double> number_or_null(const Measured& value) {
  return value ? std::optional(*value) : std::nullopt;
}

// A missing value is null in `object`, and has its reason in `missing`.
inline void set_measured(Json& object, Json& missing, std::string_view name, const Measured& value) {
  object.set(name, number_or_null(value));
  if (!value) missing.set(name, value.reason());
}

// An analysis is reported to the millionth, which is a nanosecond for milliseconds.
inline double to_millionth(double value) {
  return std::abs(value) < 1e9 ? std::round(value * 1e6) / 1e6 : value;
}

}  // namespace frameowl
