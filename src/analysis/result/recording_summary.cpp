#include "analysis/result/recording_summary.h"

#include <algorithm>

namespace frameowl {

const SeriesSummary* RangeSummary::find(std::string_view metric, std::string_view instance) const {
  const auto found = std::ranges::find_if(series, [&](const SeriesSummary& one) {
    return one.key.metric == metric && one.key.instance == instance;
  });
  return found == series.end() ? nullptr : &*found;
}

std::vector<NamedValue> more_values(const RangeSummary& range) {
  std::vector<NamedValue> values = range.frame_values;
  for (const SeriesSummary& series : range.series) {
    if (series.key.instance.empty()) values.push_back({series.key.metric, series.value});
  }
  return values;
}

std::vector<NamedValue> named_values(const RangeSummary& range) {
  std::vector<NamedValue> values = named_values(range.frames, Measured::missing("no-frame-work"));
  std::ranges::move(more_values(range), std::back_inserter(values));
  return values;
}

}  // namespace frameowl
