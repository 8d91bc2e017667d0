#include "import/dumpsys/gfxinfo_totals.h"

#include "base/text.h"
#include "import/dumpsys/text.h"

namespace frameowl::dumpsys {
namespace {

constexpr std::string_view kFramesLabel = "total frames rendered";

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

void add_totals(const GfxinfoTotals& totals, ReportedApp& app) {
  const auto earlier = app.totals.find(std::string(kFramesLabel));
  const bool has_frames = earlier != app.totals.end() && earlier->second > 0;
  if (totals.frames() > 0)
    std::erase_if(app.totals, [](const auto& one) { return is_percentile(one.first); });
  for (const auto& [label, value] : totals.values) {
    // Without frames, the percentiles are printed as the last bucket.
    if (!is_percentile(label) || (totals.frames() > 0 && !has_frames)) app.totals[label] += value;
  }
  for (const auto& [ms, count] : totals.histogram) app.histogram[ms] += count;
}

}  // namespace frameowl::dumpsys
