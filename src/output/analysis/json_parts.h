#pragma once

#include <optional>
#include <vector>

#include "analysis/result/analysis.h"
#include "analysis/result/recording_summary.h"
#include "json/json.h"
#include "json/values.h"
#include "model/run.h"

// The parts of `analyze --json`, a file for each subject. docs/schemas/result.yaml describes them.
namespace frameowl::result_json {

// Adds "start_ns" and "end_ns".
inline Json& add_span(Json& object, std::optional<Interval> span) {
  return object.set("start_ns", span ? Json(span->start) : Json())
      .set("end_ns", span ? Json(span->end) : Json());
}

inline Json span_json(std::optional<Interval> span) {
  Json object = Json::object();
  return add_span(object, span);
}

inline Json& add_values(Json& object, const std::vector<NamedValue>& values) {
  for (const NamedValue& named : values) object.set(named.name, to_millionth(named.value));
  return object;
}

// Of a map, or a list of pairs.
template <class Pairs>
Json object_of(const Pairs& pairs) {
  Json object = Json::object();
  for (const auto& [name, value] : pairs) object.set(name, value);
  return object;
}

// Under BothLanguages, which is of one thread, `threads` must be 1.
Json whole_json(const Run& run, const Analysis& analysis, std::string_view file, unsigned threads = 1);
Json source_json(const Run& run, std::string_view file);
Json health_json(const Health& health);
Json app_json(const App& app, unsigned threads);
Json startup_json(const Startup& startup);
Json culprit_json(const CulpritTotal& total);
Json finding_json(const Run& run, const Finding& finding);
Json recording_json(const Run& run, const RecordingSummary& summary);
Json series_json(const SeriesSummary& series);

}  // namespace frameowl::result_json
