#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "analysis/result/recording_summary.h"
#include "model/live/recording.h"
#include "output/analysis/json_writer.h"
#include "output/json/values.h"

namespace frameowl {

inline void put_span(JsonWriter& json, std::optional<Interval> span) {
  json.put("start_ns", span ? std::optional(span->start) : std::nullopt);
  json.put("end_ns", span ? std::optional(span->end) : std::nullopt);
}

// A missing value is null, with its reason under "missing".
inline void put_values(JsonWriter& json, const std::vector<NamedValue>& values) {
  for (const auto& [name, value] : values) json.put(name, number_or_null(value));
  json.put_object("missing", [&] {
    for (const auto& [name, value] : values) {
      if (!value) json.put(name, value.reason());
    }
  });
}

// The members of "recording".
void put_recording(JsonWriter& json, const Recording& recording, const RecordingSummary& summary);

}  // namespace frameowl
