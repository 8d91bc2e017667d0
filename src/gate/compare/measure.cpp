#include "gate/compare/measure.h"

#include <fmt/core.h>
#include <fnmatch.h>

#include <set>

#include "base/text.h"
#include "catalog/metrics.h"
#include "gate/compare/run_values.h"

namespace frameowl::compare {
namespace {

using enum Better;

struct Rule {
  // One without a star is also a known name.
  const char* pattern;
  std::string_view unit;
  Better better;
  Tolerance tolerance;
  bool is_total = false;
};

// The first that fits counts, and lists follow this order. docs/compare.md gives the tolerances of primaries.
constexpr Rule kRules[] = {
    {"first_frame_ms", "ms", kLower, {10, 0.05}},
    {"fully_drawn_ms", "ms", kLower, {10, 0.05}},
    {"time_to_initial_display_ms", "ms", kLower, {10, 0.05}},
    {"time_to_full_display_ms", "ms", kLower, {10, 0.05}},
    {"hitch_time_ratio", "ms/s", kLower, {2, 0.2}},
    {"hang_rate", "s/h", kLower, {10, 0.2}},
    {"fps", "1/s", kHigher, {0.5, 0.05}},
    {"late_percent", "%", kLower, {1, 0.2}},
    {"janky_percent", "%", kLower, {1, 0.2}},
    {"frame_time_stddev_ms", "ms", kLower, {1, 0.2}},
    {"jank_per_10min", "/10 min", kLower, {20, 0.5}},
    {"small_jank_per_10min", "/10 min", kLower, {20, 0.5}},
    {"big_jank_per_10min", "/10 min", kLower, {20, 0.5}},
    {"frame_time_max_ms", "ms", kLower, {5, 0.2}},
    {"frame_time_*_ms", "ms", kLower, {0.5, 0.05}},
    {"*_ms_p[0-9]*", "ms", kLower, {0.5, 0.05}},
    {"fps_low_1pct", "1/s", kHigher, {1, 0.1}},
    {"fps_median", "1/s", kHigher, {0.5, 0.05}},
    {"fps_stability", "%", kHigher, {2, 0}},
    {"fps_variability", "1/s", kLower, {1, 0.2}},
    {"fps_variance", "1/s^2", kLower, {4, 0.4}},
    {"fps_drop", "1/h", kLower, {60, 0.5}},
    {"stutter_percent", "%", kLower, {0.5, 0.2}},
    {"jank", "count", kLower, {1, 0.5}, true},
    {"*_jank", "count", kLower, {1, 0.5}, true},
    {"late", "count", kLower, {1, 0.2}, true},
    {"dropped", "count", kLower, {1, 0.2}, true},
    {"stuffed", "count", kLower, {1, 0.2}, true},
    {"slow", "count", kLower, {1, 0.2}, true},
    {"frozen", "count", kLower, {0.5, 0.2}, true},
    {"stalls", "count", kLower, {0.5, 0.2}, true},
    {"hitches", "count", kLower, {1, 0.2}, true},
    {"hangs", "count", kLower, {0.5, 0.2}, true},
    {"janky_frames", "count", kLower, {1, 0.2}, true},
    {"janky_frames_legacy", "count", kLower, {1, 0.2}, true},
    {"missed_vsync", "count", kLower, {1, 0.2}, true},
    {"deadline_missed", "count", kLower, {1, 0.2}, true},
    {"high_input_latency", "count", kLower, {1, 0.2}, true},
    {"slow_ui_thread", "count", kLower, {1, 0.2}, true},
    {"slow_bitmap_uploads", "count", kLower, {1, 0.2}, true},
    {"slow_draw_commands", "count", kLower, {1, 0.2}, true},
    {"lost_ms", "ms", kLower, {10, 0.2}, true},
    {"hitch_time_ms", "ms", kLower, {10, 0.2}, true},
    {"hang_time_ms", "ms", kLower, {100, 0.2}, true},
    {"hitch_max_ms", "ms", kLower, {5, 0.2}},
    {"hang_max_ms", "ms", kLower, {50, 0.2}},
    {"hitch_time_ratio_at_most", "ms/s", kNeither, {2, 0.2}},
    {"hang_rate_at_most", "s/h", kNeither, {10, 0.2}},
    {"dequeue_p99_ms", "ms", kLower, {1, 0.2}},
    {"queue_p99_ms", "ms", kLower, {1, 0.2}},
    {"sched_delay_p99_ms", "ms", kLower, {1, 0.2}},
    {"sched_delay_max_ms", "ms", kLower, {2, 0.2}},
    {"sched_delay_ms", "ms", kLower, {10, 0.2}, true},
    {"cpu_low_frequency_ms", "ms", kLower, {50, 0.2}, true},
    {"gpu_low_frequency_ms", "ms", kLower, {50, 0.2}, true},
    {"ui_sleeping_ms", "ms", kLower, {10, 0.2}, true},
    {"ui_run*_ms", "ms", kLower, {10, 0.1}, true},
    {"ui_blocked_ms", "ms", kLower, {10, 0.2}, true},
    {"battery_drain_percent_per_hour", "%/h", kLower, {1, 0.1}},
    {"energy_mwh", "mWh", kLower, {0, 0.1}, true},
    {"memory_growth_mib_per_minute", "MiB/min", kLower, {1, 0.2}},
    {"cause.*.lost_ms", "ms", kLower, {10, 0.2}, true},
    {"cause.*", "count", kLower, {1, 0.2}, true},
    {"finding.*", "count", kLower, {0.5, 0}},
    {"refresh_hz", "Hz", kNeither, {0, 0.03}},
    {"total_frames", "count", kNeither, {0, 0.05}, true},
    {"observed_s", "s", kNeither, {0, 0.05}},
    {"drawing_s", "s", kNeither, {0, 0.05}},
    {"*_ms", "ms", kLower, {0.5, 0.05}},
    {"*_ns", "ns", kLower, {0, 0.05}},
    {"*_kb", "KiB", kLower, {0, 0.1}},
    {"*_uw", "uW", kLower, {0, 0.1}},
    {"*_uws", "uWs", kLower, {0, 0.1}},
    {"allocation_count", "count", kLower, {0, 0.05}},
    {"*", "", kNeither, {0, 0.05}},
};

constexpr std::string_view kUsualPrimaries[] = {
    "first_frame_ms",
    "time_to_initial_display_ms",
    "time_to_full_display_ms",
    "hitch_time_ratio",
    "hang_rate",
    "fps",
    "late_percent",
    "frame_time_stddev_ms",
    "jank_per_10min",
    "frame_time_p95_ms",
    "typical_frame_ms",
    "frame_overrun_ms_p95",
    "frame_duration_cpu_ms_p50",
    "frame_duration_cpu_ms_p90",
    "frame_duration_cpu_ms_p99",
    "ios.app.cpu.usage",
    "android.app.cpu.usage",
    "ios.app.memory.footprint",
    "android.app.memory.pss",
};

// For a file that has none of those: an export that does not say how long it ran, or the summary of gfxinfo.
constexpr std::string_view kPrimariesOfTotals[] = {"hitch_time_ms",  "hang_time_ms",   "janky_percent",
                                                   "gfxinfo_p50_ms", "gfxinfo_p90_ms", "gfxinfo_p99_ms"};

const metrics::Metric* recorded_metric(std::string_view id) {
  if (!id.starts_with("ios.") && !id.starts_with("android.")) return nullptr;
  if (const metrics::Metric* metric = metrics::find_metric(id)) return metric;
  const bool is_extreme = id.ends_with(kMaxSuffix) || id.ends_with(kMinSuffix);
  return metrics::find_metric(id.substr(0, is_extreme ? id.rfind('.') : id.find('[')));
}

Measure measure_of_recorded(std::string_view id, const metrics::Metric& metric) {
  const Better better = metric.better.empty() ? kNeither : metric.better == "lower" ? kLower : kHigher;
  const bool is_total = metric.summary == "sum";
  // A load near 0 has no tenth that matters, and nor has what is left of rounding.
  const double absolute = is_total || metric.unit.starts_with('%') ? 1 : 0.001;
  const auto place = static_cast<std::size_t>(&metric - metrics::registry().data());
  Measure measure = {std::string(id), metric.unit, better,
                     {absolute, 0.1}, is_total,    std::size(kRules) + place};
  if (id == metric.id) {
    measure.title = metric.title;
    measure.title_zh = metric.title_zh;
  }
  return measure;
}

}  // namespace

Measure measure_of(std::string_view id) {
  if (const metrics::Metric* metric = recorded_metric(id)) return measure_of_recorded(id, *metric);
  const std::string name(id);
  const Rule* rule = kRules;
  while (rule + 1 != std::end(kRules) && fnmatch(rule->pattern, name.c_str(), 0) != 0) ++rule;
  return {name,           rule->unit,
          rule->better,   rule->tolerance,
          rule->is_total, static_cast<std::size_t>(rule - kRules)};
}

std::vector<std::string> known_measures() {
  std::vector<std::string> names;
  for (const NamedValue& named : named_values(App())) names.push_back(named.name);
  for (const Rule& rule : kRules) {
    if (std::string_view(rule.pattern).find('*') == std::string_view::npos) names.emplace_back(rule.pattern);
  }
  for (const char* pattern : {"frame_duration_cpu_ms_p{}", "frame_overrun_ms_p{}", "frame_duration_p{}_ms",
                              "gfxinfo_p{}_ms", "gpu_p{}_ms"}) {
    for (const int percent : {50, 90, 95, 99}) names.push_back(fmt::format(fmt::runtime(pattern), percent));
  }
  for (const Cause cause : all_causes()) {
    for (const char* part : {"lost_ms", "incidents"}) names.push_back(cause_value_name(cause, part));
  }
  std::ranges::move(finding_value_names(), std::back_inserter(names));
  for (const metrics::Metric& metric : metrics::registry()) {
    for (const std::string_view suffix : {std::string_view(), kMaxSuffix, kMinSuffix})
      names.push_back(fmt::format("{}{}", metric.id, suffix));
  }
  return names;
}

std::vector<Measure> measures_in(const Trials& runs) {
  std::set<std::string_view> ids;
  for (const Trial* run : runs) {
    for (const auto& [id, value] : run->values) {
      if (value.value) ids.insert(id);
    }
  }
  std::vector<Measure> measures(ids.size());
  std::ranges::transform(ids, measures.begin(), measure_of);
  std::ranges::stable_sort(measures, {}, &Measure::rank);
  return measures;
}

std::vector<std::string> telling_measures(const std::vector<Measure>& measures) {
  std::vector<std::string> ids;
  for (const auto tier : {std::span<const std::string_view>(kUsualPrimaries), {kPrimariesOfTotals}}) {
    for (const std::string_view id : tier) {
      if (std::ranges::find(measures, id, &Measure::id) != measures.end()) ids.emplace_back(id);
    }
    // The totals of gfxinfo have it too, as janky_percent, and their percentiles must count beside it.
    if (ids == std::vector<std::string>{"late_percent"} &&
        std::ranges::count(measures, "janky_percent", &Measure::id) > 0)
      ids.clear();
    if (!ids.empty()) return ids;
  }
  // A benchmark's or a recording's own. A trace in which the app drew nothing must not pass on what is left
  // of it.
  for (const Measure& measure : measures) {
    if (measure.better != kNeither && !measure.is_total && !measure.id.starts_with("finding.") &&
        !measure.id.starts_with("sched_delay"))
      ids.push_back(measure.id);
  }
  return ids;
}

bool matches(std::string_view pattern, std::string_view text) {
  const std::string wanted = lower_case(pattern);
  const std::string given = lower_case(text);
  return wanted == given || fnmatch(wanted.c_str(), given.c_str(), 0) == 0;
}

}  // namespace frameowl::compare
