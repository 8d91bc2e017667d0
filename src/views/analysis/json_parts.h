#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "analysis/result/recording_summary.h"
#include "model/live/recording.h"
#include "views/analysis/json_writer.h"

namespace frameowl {

inline std::optional<std::string_view> text_or_null(std::string_view text) {
  return text.empty() ? std::nullopt : std::optional(text);
}

inline void put_span(JsonWriter& json, std::optional<Interval> span) {
  json.put("start_ns", span ? std::optional(span->start) : std::nullopt);
  json.put("end_ns", span ? std::optional(span->end) : std::nullopt);
}

// A missing value is null, with its reason under "missing".
inline void put_values(JsonWriter& json, const std::vector<NamedValue>& values) {
  for (const auto& [name, value] : values) json.put(name, value ? std::optional(*value) : std::nullopt);
  json.put_object("missing", [&] {
    for (const auto& [name, value] : values) {
      if (!value) json.put(name, value.reason());
    }
  });
}

// The members of "recording".
void put_recording(JsonWriter& json, const Recording& recording, const RecordingSummary& summary);

}  // namespace frameowl
