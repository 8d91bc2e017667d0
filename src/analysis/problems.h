#pragma once

#include <span>
#include <string_view>

#include "analysis/result/health.h"
#include "catalog/entry.h"

namespace frameowl {

constexpr std::string_view kEndsInLongFrame = "ends-in-long-frame";

// The catalog's table "problems".
const catalog::Table& problem_table();

template <class... Values>
Problem note(std::string_view kind, const Values&... values) {
  return {std::string(kind), problem_table().at(kind).words("text", values...)};
}

// It makes the result partial.
template <class... Values>
Problem fault(std::string_view kind, const Values&... values) {
  Problem problem = note(kind, values...);
  problem.makes_partial = true;
  return problem;
}

// Such as "for 3 s from 4.0 s", counted from `origin`. There is at least one stretch.
Message how_often(std::span<const Interval> stretches, Nanos origin);

inline std::string_view without_full_stop(std::string_view text) {
  return text.substr(0, text.size() - (text.ends_with('.') ? 1 : 0));
}

}  // namespace frameowl
