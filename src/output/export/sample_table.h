#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "model/run.h"

// The table that CSV and XLSX share: `t`, a column for each series, then these three.
namespace frameowl::exports {

constexpr std::string_view kTextColumns[] = {"scene", "missing", "simulated"};

// A tick belongs to the scene that has the middle of its second. Empty before the first scene.
class Scenes {
 public:
  explicit Scenes(std::vector<Mark> marks) : starts_(std::move(marks)) {
    std::erase_if(starts_, [](const Mark& mark) { return mark.kind != Mark::kScene; });
  }

  std::string_view of_tick(Nanos time) const {
    const auto next = std::ranges::upper_bound(starts_, time - kTickPeriod / 2, {}, &Mark::time);
    return next == starts_.begin() ? std::string_view() : std::prev(next)->text;
  }

 private:
  std::vector<Mark> starts_;
};

// While a metric has no instances, a series without one holds the reason. It gets no column beside theirs.
inline std::vector<const Series*> columns_of(const Run& run) {
  std::vector<const Series*> columns;
  for (const Series& series : run.series) {
    const auto is_instance = [&](const Series& other) {
      return other.key.metric == series.key.metric && !other.key.instance.empty();
    };
    const bool stands_in = series.key.instance.empty() && std::ranges::count(series.reasons, 0) == 0 &&
                           std::ranges::any_of(run.series, is_instance);
    if (!stands_in) columns.push_back(&series);
  }
  return columns;
}

// Why cells of a row are empty, as in "warmup: a b; stale: c".
inline std::string missing_text(const Run& run, std::size_t tick) {
  std::map<std::string_view, std::string> by_reason;
  for (const Series& series : run.series) {
    const std::optional<Measured> value = series.at(tick);
    if (value && !*value) by_reason[value->reason()].append(" ").append(series.key.text());
  }
  std::string text;
  for (const auto& [reason, names] : by_reason)
    text += fmt::format("{}{}:{}", text.empty() ? "" : "; ", reason, names);
  return text;
}

}  // namespace frameowl::exports
