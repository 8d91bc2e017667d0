#include <fmt/core.h>

#include <array>

#include "analysis/reported/parts.h"

namespace frameowl::reported {
namespace {

constexpr int kFrozenMs = 700;

// The dump's label, and our name for it.
constexpr std::array kCounts = std::to_array<std::pair<const char*, const char*>>({
    {"janky frames (legacy)", "janky_frames_legacy"},
    {"number missed vsync", "missed_vsync"},
    {"number high input latency", "high_input_latency"},
    {"number slow ui thread", "slow_ui_thread"},
    {"number slow bitmap uploads", "slow_bitmap_uploads"},
    {"number slow issue draw commands", "slow_draw_commands"},
    {"number frame deadline missed", "deadline_missed"},
});

Measured total_of(const ReportedApp& source, const std::string& label) {
  const auto found = source.totals.find(label);
  return found == source.totals.end() ? Measured::missing("not-in-file") : found->second;
}

// Of frames that took at least that long.
Measured count_from(const ReportedApp& source, int ms) {
  if (source.histogram.empty()) return Measured::missing("not-in-file");
  double count = 0;
  for (const auto& [bucket, frames] : source.histogram)
    count += bucket >= ms ? static_cast<double>(frames) : 0;
  return count;
}

// As printed; else from the histogram, by the rule that Android uses for it.
Measured percentile_of(const ReportedApp& source, int percent) {
  const Measured printed = total_of(source, fmt::format("{}th percentile", percent));
  if (printed || source.histogram.empty()) return printed;
  const auto all = static_cast<std::int64_t>(*count_from(source, 0));
  std::int64_t above = all - percent * all / 100;
  for (auto bucket = source.histogram.rbegin(); all > 0 && bucket != source.histogram.rend(); ++bucket) {
    above -= bucket->second;
    if (above <= 0) return bucket->first;
  }
  return Measured::missing("too-few-values");
}

void add_summary(const ReportedApp& source, App& app) {
  const Measured frames = total_of(source, "total frames rendered");
  const Measured janky = total_of(source, "janky frames");
  std::vector<NamedValue>& values = app.more_values;
  values.push_back({"total_frames", frames});
  values.push_back({"janky_frames", janky});
  values.push_back({"janky_percent", janky && frames && *frames > 0 ? Measured(100 * *janky / *frames)
                                     : janky                        ? Measured::missing("too-few-values")
                                                                    : janky});
  for (const auto& [label, name] : kCounts) values.push_back({name, total_of(source, label)});
  for (const int percent : {50, 90, 95, 99})
    values.push_back({fmt::format("gfxinfo_p{}_ms", percent), percentile_of(source, percent)});
  for (const int percent : {50, 90, 95, 99}) {
    values.push_back(
        {fmt::format("gpu_p{}_ms", percent), total_of(source, fmt::format("{}th gpu percentile", percent))});
  }
  if (frames && *frames == 0) {
    app.notes.emplace_back(
        "gfxinfo sees only Views and Compose. A game or Flutter draws past it: use frameowl record.");
  }
  if (!source.surfaces.empty()) return;
  app.summary.frames = frames;
  app.summary.late = janky;
  if (janky) app.summary.unjudged = 0.0;
  app.summary.frozen = count_from(source, kFrozenMs);
  if (janky && frames && *frames > 0)
    app.notes.emplace_back(
        "This dump has only totals. For single frames, add framestats after the package's name.");
}

}  // namespace

void add_totals(const ReportedApp& source, App& app) {
  if (!source.totals.empty()) add_summary(source, app);
  // Later versions cap these rows at 50 ms a stage, and have a summary that is not capped.
  if (source.profile_ms.empty() || !source.surfaces.empty() || total_of(source, "janky frames")) return;
  if (!app.summary.frames) app.summary.frames = static_cast<double>(source.profile_ms.size());
  add_percentiles("frame_duration_", "_ms", Distribution(source.profile_ms), app.more_values);
}

}  // namespace frameowl::reported
