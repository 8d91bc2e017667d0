#include <algorithm>
#include <cmath>

#include "analysis/result/counters.h"
#include "catalog/numbers.h"
#include "output/analysis/counter_views.h"

namespace frameowl::summary_text {
namespace {

// A counter may be a share below 1 or a count of billions.
std::string amount(const Measured& value) {
  if (!value) return "-";
  if (std::abs(*value) >= 1e7) return fmt::format("{:.3g}", *value);
  return number(value, *value == std::round(*value) || std::abs(*value) >= 1000 ? 0
                       : std::abs(*value) >= 10                                 ? 1
                                                                                : 2);
}

// How much it differs between late frames and the rest, from 0 to 1.
double contrast_of(const CounterSummary& counter) {
  if (!counter.in_late_frames || !counter.in_other_frames) return 0;
  const double both = std::abs(*counter.in_late_frames) + std::abs(*counter.in_other_frames);
  return both > 0 ? std::abs(*counter.in_late_frames - *counter.in_other_frames) / both : 0;
}

std::string table_cells(const std::vector<Message>& cells) {
  std::string line = "  ";
  for (const Message& cell : cells) line += right_aligned(cell, 10);
  return line + "  ";
}

void add_counter_table(TerminalText& out, std::vector<CounterSummary> counters) {
  std::ranges::stable_sort(counters, std::greater(), contrast_of);
  const bool has_late =
      std::ranges::any_of(counters, [](const auto& one) { return bool(one.in_late_frames); });
  const auto cells = [&](std::vector<Message> all) {
    all.resize(has_late ? 5 : 3);
    return table_cells(all);
  };
  out.line(cells({say("mean"), say("lowest"), say("highest"), say("when late"), say("on time")}),
           say("counter"), Style::kFaint);
  for (const CounterSummary& one : first_few(counters)) {
    out.line(cells({amount(one.mean), amount(one.min), amount(one.max), amount(one.in_late_frames),
                    amount(one.in_other_frames)}),
             one.name);
  }
  add_remainder(out, counters.size());
}

void add_gpu_stages(TerminalText& out, const std::vector<GpuStage>& stages) {
  out.line(table_cells({say("total ms"), say("calls"), say("longest"), say("when late")}), say("stage"),
           Style::kFaint);
  for (const GpuStage& stage : first_few(stages)) {
    out.line(table_cells({rounded_ms(stage.total), std::to_string(stage.count), rounded_ms(stage.longest),
                          rounded_ms(stage.in_late_frames)}),
             stage.name);
  }
  add_remainder(out, stages.size());
}

void begin_part(TerminalText& out, const Message& title) {
  out.blank_line();
  out.line("  ", title, Style::kHeading);
}

}  // namespace

void add_app_counters(TerminalText& out, const App& app) {
  if (!app.counters) return;
  if (!app.counters->gpu_stages.empty()) {
    begin_part(out, say("The GPU's work for this app"));
    add_gpu_stages(out, app.counters->gpu_stages);
  }
  if (app.counters->own.empty()) return;
  begin_part(out, say("The app's own counters"));
  add_counter_table(out, app.counters->own);
}

void add_gpu_counters(TerminalText& out, const Analysis& analysis) {
  if (!analysis.gpu_counters) return;
  out.heading(say("The GPU's counters, for the whole phone"));
  add_counter_table(out, analysis.gpu_counters->all);
}

void add_flutter_steps(TerminalText& out, const App& app) {
  for (const std::string step : {"build", "raster"}) {
    const Measured count = value_of(app, step + "_count");
    if (!count || !app.iterations.empty()) continue;
    const auto value = [&](const char* which) { return value_of(app, step + which); };
    const Measured late = value("_over_budget");
    const Message over = late ? say("{:.0f} of {:.0f} over budget", *late, *count)
                              : say("{:.0f}, with no known budget", *count);
    out.labelled(step == "build" ? say("Build") : say("Raster"),
                 value("_p90_ms")
                     ? say("{}; median {} ms, P90 {}, longest {}", over, number(value("_p50_ms")),
                           number(value("_p90_ms")), number(value("_max_ms")))
                     : say("{}; longest {} ms", over, number(value("_max_ms"))));
  }
}

void add_tools_figures(TerminalText& out, const App& app) {
  if (!app.iterations.empty()) return;
  bool has_begun = false;
  for (const auto& [name, value] : app.more_values) {
    if (!name.starts_with("flutter_") && !name.starts_with("devtools_") && !name.starts_with("perfdog_"))
      continue;
    const catalog::Number figure = catalog::number_of(name);
    if (!std::exchange(has_begun, true))
      begin_part(out, say("As {} itself measured it", figure.entry->text("tool")));
    const bool has_unit = figure.unit != "count" && figure.unit != "FPS";
    out.line(fmt::format("  {:>10} {:3} ", amount(value), has_unit ? figure.unit : ""), figure.title());
  }
}

}  // namespace frameowl::summary_text
