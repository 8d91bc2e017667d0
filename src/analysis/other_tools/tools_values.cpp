#include <algorithm>
#include <array>

#include "analysis/other_tools/other_values.h"
#include "analysis/phone_tools/parts.h"
#include "catalog/formats.h"
#include "model/flutter_slices.h"

namespace frameowl {
namespace {

bool is_tools_figure(const Tally& tally) {
  constexpr auto kTools =
      std::to_array<std::string_view>({"flutter_", "devtools_", "flashlight_", "perfdog_"});
  return !tally.iteration &&
         std::ranges::any_of(kTools, [&](std::string_view tool) { return tally.name.starts_with(tool); });
}

void add_figures(const Run& run, Interval window, App& app) {
  if (std::ranges::none_of(run.tallies, is_tools_figure)) return;
  if (window.start > run.span.start || window.end <= run.span.end)
    return app.notes.push_back(
        say("The tool's own figures are of the whole run, so --from and --to leave them out."));
  for (const Tally& tally : run.tallies) {
    if (is_tools_figure(tally)) app.more_values.push_back({tally.name, tally.values.front()});
  }
}

std::vector<Interval> slices_named(const Run& run, const App& app, Interval window, std::string_view name) {
  std::vector<Interval> found;
  for (const ProcessId process : app.processes) {
    for (const ThreadId thread : run.processes[process].threads) {
      for (const Slice& slice : run.threads[thread].slices) {
        if (slice.finished() && window.contains(slice.start) && run.strings[slice.name] == name)
          found.push_back(slice.interval());
      }
    }
  }
  return found;
}

// A warm-up frame is built after its slice has ended, and its frame has the whole of that.
std::vector<Interval> builds_of(const Run& run, const App& app, Interval window) {
  std::vector<Interval> builds = slices_named(run, app, window, kFlutterBuildSlice);
  for (Interval& build : builds) {
    const auto frame = std::ranges::lower_bound(app.frames, build.start, {},
                                                [](const Frame& one) { return one.span.start; });
    if (frame != app.frames.end() && frame->ui && frame->ui->span.start == build.start)
      build = frame->ui->span;
  }
  return builds;
}

// Flutter's tools judge each step alone against the refresh period, as the two run side by side.
void add_step(const Run& run, const Analysis& analysis, const std::string& step,
              const std::vector<Interval>& calls, App& app) {
  if (calls.empty()) return;
  const Counter* const budgets =
      run.find_counter(CounterKind::kApp, static_cast<std::int32_t>(app.pid), kFlutterBudgetCounter);
  std::optional<double> fixed_ms;
  if (run.capture.refresh_period) fixed_ms = to_ms(*run.capture.refresh_period);
  if (analysis.target_fps) fixed_ms = 1000 / *analysis.target_fps;
  std::vector<double> lengths;
  lengths.reserve(calls.size());
  double over = 0;
  for (const Interval call : calls) {
    lengths.push_back(to_ms(call.length()));
    const std::optional<double> own =
        budgets != nullptr && !analysis.target_fps ? budgets->value_at(call.start) : std::nullopt;
    if (fixed_ms && lengths.back() > own.value_or(*fixed_ms)) ++over;
  }
  std::vector<NamedValue>& values = app.more_values;
  values.push_back({step + "_count", static_cast<double>(calls.size())});
  values.push_back({step + "_over_budget", fixed_ms ? Measured(over) : Measured::missing("no-deadline")});
  values.push_back({step + "_max_ms", std::ranges::max(lengths)});
  phone_tools::add_percentiles(step + "_", "_ms", std::move(lengths), values);
}

}  // namespace

void add_tools_values(const Run& run, Analysis& analysis) {
  if (analysis.apps.empty()) return;
  App& app = analysis.apps.front();
  if (catalog::format_has(run.capture.format, "has_steps")) {
    std::vector<Interval> rasters = slices_named(run, app, analysis.window, kFlutterRasterSlice);
    if (rasters.empty()) rasters = slices_named(run, app, analysis.window, kFlutterInnerRasterSlice);
    add_step(run, analysis, "build", builds_of(run, app, analysis.window), app);
    add_step(run, analysis, "raster", rasters, app);
  }
  add_figures(run, analysis.window, app);
}

}  // namespace frameowl
