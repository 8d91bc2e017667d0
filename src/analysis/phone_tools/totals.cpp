#include "analysis/phone_tools/parts.h"

namespace frameowl::phone_tools {
namespace {

Measured total_of(const Rows& source, std::string_view name) {
  const Tally* const tally = source.tally(name);
  if (tally == nullptr) return Measured::missing("not-in-file");
  return tally->values.empty() ? Measured::missing("beyond-histogram") : tally->values.front();
}

void add_summary(const Rows& source, App& app) {
  const Measured frames = total_of(source, "total_frames");
  const Measured janky = total_of(source, "janky_frames");
  std::vector<NamedValue>& values = app.more_values;
  values.push_back({"total_frames", frames});
  values.push_back({"janky_frames", janky});
  const bool is_possible = frames && janky && *janky <= *frames;
  values.push_back({"janky_percent", is_possible && *frames > 0 ? Measured(100 * *janky / *frames)
                                     : janky                    ? Measured::missing("too-few-values")
                                                                : janky});
  for (const char* const name :
       {"janky_frames_legacy", "missed_vsync", "high_input_latency", "slow_ui_thread", "slow_bitmap_uploads",
        "slow_draw_commands", "deadline_missed", "gfxinfo_p50_ms", "gfxinfo_p90_ms", "gfxinfo_p95_ms",
        "gfxinfo_p99_ms", "gpu_p50_ms", "gpu_p90_ms", "gpu_p95_ms", "gpu_p99_ms"})
    values.push_back({name, total_of(source, name)});
  if (total_of(source, "gpu_p99_ms").reason() == "beyond-histogram")
    app.notes.push_back(
        say("gfxinfo times the GPU only up to 25 ms, so a percentile beyond that is left out."));
  if (frames && *frames == 0)
    app.notes.push_back(
        say("gfxinfo sees only Views and Compose. A game or Flutter draws past it: use frameowl record."));
  if (frames && janky && !is_possible)
    app.notes.push_back(say("The dump counts more janky frames than frames, which cannot be true."));
  if (!source.surfaces.empty()) return;
  app.summary.frames = frames;
  app.summary.late = janky && frames && !is_possible ? Measured::missing("not-in-file") : janky;
  if (app.summary.late) app.summary.unjudged = 0.0;
  app.summary.frozen = total_of(source, "frozen");
  if (is_possible && *frames > 0)
    app.notes.push_back(
        say("This dump has only totals. For single frames, add framestats after the package's name."));
}

}  // namespace

void add_totals(const Rows& source, App& app) {
  if (source.tally("total_frames") != nullptr || source.tally("janky_frames") != nullptr)
    add_summary(source, app);
  // Later versions cap these rows at 50 ms a stage, and have a summary that is not capped.
  const Tally* const durations = source.tally("frame_duration");
  if (durations == nullptr || !source.surfaces.empty() || total_of(source, "janky_frames")) return;
  if (!app.summary.frames) app.summary.frames = static_cast<double>(durations->values.size());
  add_percentiles("frame_duration_", "_ms", durations->values, app.more_values);
}

Message doubt_of_rows(const App& app) {
  const Measured total = value_of(app, "total_frames");
  const Measured janky = value_of(app, "janky_frames");
  const auto rows = static_cast<double>(app.frames.size());
  if (rows == 0 || !total) return {};
  const FrameSummary& summary = app.summary;
  const bool hides_janks = janky && summary.late && *janky > *summary.late + *summary.unjudged;
  if (2 * rows >= *total && !hides_janks) return {};
  if (*total <= rows) {
    return say(
        "The totals count {:.0f} janky frames, but only {:.0f} rows are late, so the rows do not speak for "
        "the run. Leave out framestats to judge by the totals.",
        *janky, *summary.late);
  }
  return say(
      "The rows are only the last {:.0f} of the {:.0f} frames in the totals, so FPS, frame times and late "
      "frames do not speak for the run. Run dumpsys gfxinfo PACKAGE reset before the test and poll twice "
      "a second, or leave out framestats to judge by the totals.",
      rows, *total);
}

}  // namespace frameowl::phone_tools
