#include "import/dumpsys/gfxinfo_totals.h"

#include <fmt/core.h>

#include <array>

#include "base/text.h"
#include "import/dumpsys/text.h"

namespace frameowl::dumpsys {
namespace {

constexpr std::string_view kFramesLabel = "total frames rendered";
constexpr int kFrozenMs = 700;
// What a percentile prints as when it lies in the last bucket, which has no end. The GPU's is all over 25 ms.
constexpr double kLastBucketMs = 4950;

constexpr auto kCountNames = std::to_array<std::pair<std::string_view, const char*>>({
    {kFramesLabel, "total_frames"},
    {"janky frames", "janky_frames"},
    {"janky frames (legacy)", "janky_frames_legacy"},
    {"number missed vsync", "missed_vsync"},
    {"number high input latency", "high_input_latency"},
    {"number slow ui thread", "slow_ui_thread"},
    {"number slow bitmap uploads", "slow_bitmap_uploads"},
    {"number slow issue draw commands", "slow_draw_commands"},
    {"number slow draw", "slow_draw_commands"},
    {"number frame deadline missed", "deadline_missed"},
});

bool is_percentile(std::string_view label) { return label.ends_with(" percentile"); }

// From "5ms=1 6ms=0".
std::map<int, std::int64_t> histogram_of(std::string_view text) {
  std::map<int, std::int64_t> histogram;
  while (!text.empty()) {
    std::string_view bucket = take_word(text);
    const auto ms = take_number<std::uint16_t>(bucket);
    const auto count = take_prefix(bucket, "ms=") ? to_number<std::uint32_t>(bucket) : std::nullopt;
    if (ms && count) histogram[*ms] = *count;
  }
  return histogram;
}

// Of frames that took at least that long.
std::int64_t count_from(const std::map<int, std::int64_t>& histogram, int ms) {
  std::int64_t count = 0;
  for (auto bucket = histogram.lower_bound(ms); bucket != histogram.end(); ++bucket) count += bucket->second;
  return count;
}

// By the rule that Android uses for it.
std::optional<double> percentile_of(const std::map<int, std::int64_t>& histogram, int percent) {
  const std::int64_t all = count_from(histogram, 0);
  std::int64_t above = all - percent * all / 100;
  for (auto bucket = histogram.rbegin(); all > 0 && bucket != histogram.rend(); ++bucket) {
    above -= bucket->second;
    if (above <= 0) return bucket->first;
  }
  return std::nullopt;
}

}  // namespace

void GfxinfoTotals::add_line(std::string_view line) {
  const std::size_t colon = line.find(':');
  if (colon == kNotFound) return;
  const std::string label = lower_case(line.substr(0, colon));
  std::string_view value = trim_front(line.substr(colon + 1));
  if (label == "stats since") {
    since = value;
  } else if (label == "histogram") {
    histogram = histogram_of(value);
  } else if (label == kFramesLabel || label.starts_with("janky frames") || label.starts_with("number ") ||
             is_percentile(label)) {
    if (const auto number = take_number<std::uint32_t>(value)) values[label] = *number;
  }
}

double GfxinfoTotals::frames() const {
  const auto found = values.find(std::string(kFramesLabel));
  return found == values.end() ? 0 : found->second;
}

void GfxinfoTotals::add(const GfxinfoTotals& later) {
  const bool had_frames = frames() > 0;
  if (later.frames() > 0) std::erase_if(values, [](const auto& one) { return is_percentile(one.first); });
  for (const auto& [label, value] : later.values) {
    // Without frames, the percentiles are printed as the last bucket.
    if (!is_percentile(label) || (later.frames() > 0 && !had_frames)) values[label] += value;
  }
  for (const auto& [ms, count] : later.histogram) histogram[ms] += count;
}

std::vector<Tally> GfxinfoTotals::tallies(ProcessId process) const {
  std::vector<Tally> all;
  const auto printed = [&](std::string_view label) {
    const auto found = values.find(std::string(label));
    return found == values.end() ? std::nullopt : std::optional(found->second);
  };
  const auto add_count = [&](std::string name, std::optional<double> count) {
    if (count) all.push_back({.process = process, .name = std::move(name), .values = {*count}});
  };
  const auto add_time = [&](std::string name, std::optional<double> ms) {
    add_count(std::move(name), ms);
    if (ms >= kLastBucketMs) all.back().values.clear();
  };
  for (const auto& [label, name] : kCountNames) add_count(name, printed(label));
  if (!histogram.empty()) add_count("frozen", static_cast<double>(count_from(histogram, kFrozenMs)));
  for (const int percent : {50, 90, 95, 99}) {
    const std::optional<double> ms = printed(fmt::format("{}th percentile", percent));
    add_time(fmt::format("gfxinfo_p{}_ms", percent), ms ? ms : percentile_of(histogram, percent));
    add_time(fmt::format("gpu_p{}_ms", percent), printed(fmt::format("{}th gpu percentile", percent)));
  }
  return all;
}

}  // namespace frameowl::dumpsys
