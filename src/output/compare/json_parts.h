#pragma once

#include "gate/compare/measure.h"
#include "json/json.h"
#include "json/schema.h"
#include "json/values.h"

namespace frameowl::compare {

inline Json measure_json(const Measure& measure) {
  const Json better = measure.better == Better::kNeither
                          ? Json()
                          : Json(measure.better == Better::kLower ? "lower" : "higher");
  Json json = {{"id", measure.id}, {"unit", measure.unit}, {"better", better}};
  if (!measure.title.empty()) json.set("title", measure.title).set("title_zh", measure.title_zh);
  return json;
}

}  // namespace frameowl::compare
