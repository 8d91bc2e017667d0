#pragma once

#include "analysis/compare/measure.h"
#include "views/json/json.h"

namespace frameowl::compare {

constexpr int kSchema = 1;

inline Json text_or_null(std::string_view text) { return text.empty() ? Json() : Json(text); }
inline Json number_or_null(const Measured& value) { return value ? Json(*value) : Json(); }

inline Json measure_json(const Measure& measure) {
  const Json better = measure.better == Better::kNeither
                          ? Json()
                          : Json(measure.better == Better::kLower ? "lower" : "higher");
  Json json = {{"id", measure.id}, {"unit", measure.unit}, {"better", better}};
  if (!measure.title.empty()) json.set("title", measure.title).set("title_zh", measure.title_zh);
  return json;
}

}  // namespace frameowl::compare
