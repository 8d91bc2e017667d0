#include <fmt/core.h>

#include <algorithm>

#include "app/config/config_views.h"
#include "capture_config/words.h"

namespace frameowl::config {
namespace {

std::string figure(double value) {
  if (value > 0 && value < 0.0001) return "< 0.0001";
  return value >= 100 ? fmt::format("{:.0f}", value) : fmt::format("{:.3g}", value);
}
std::string figure(const Measured& value, std::string_view unit = "") {
  return value ? figure(*value).append(unit) : "-";
}

std::string name_of(const Stage& stage) {
  if (stage.layer == Stage::Layer::kKernel) return "kernel buffer, per CPU";
  if (stage.layer == Stage::Layer::kSharedMemory) return "shared memory, ftrace";
  return fmt::format("central buffer {}, {}", stage.index, stage.ring ? "ring" : "discard");
}

std::string sources_table(const Estimate& estimate) {
  constexpr std::string_view kRow = "{:<38}{:>7}{:>10}  {}\n";
  std::string text = fmt::format(kRow, "Data source", "Buffer", "MiB/s", "Rate is");
  for (const SourceRate& source : estimate.sources) {
    const bool plain = std::all_of(source.name.begin(), source.name.end(), is_printable);
    text += fmt::format(kRow, plain ? source.name : shown(source.name), source.buffer,
                        figure(source.mib_per_s), name_of(source.basis));
  }
  return text;
}

std::string stages_table(const Estimate& estimate) {
  constexpr std::string_view kRow = "{:<27}{:>7}{:>9}{:>12}  {}\n";
  std::string text = fmt::format(kRow, "Buffer", "MiB", "MiB/s", "Keeps", "Must keep");
  for (const Stage& stage : estimate.stages) {
    const bool at_most = stage.basis == Basis::kUnknown && stage.seconds_kept;
    text += fmt::format(kRow, name_of(stage), figure(stage.mib), figure(stage.mib_per_s),
                        (at_most ? "< " : "") + figure(stage.seconds_kept, " s"),
                        stage.seconds_needed
                            ? fmt::format("{} s, until {}", figure(*stage.seconds_needed), stage.needed_for)
                            : "no set time");
  }
  return text;
}

std::string_view consequence(const Stage& stage) {
  if (stage.layer == Stage::Layer::kKernel)
    return "holes in one CPU's events; raise buffer_size_kb or lower drain_period_ms";
  if (stage.layer == Stage::Layer::kSharedMemory) return "lost packets; raise shm_size_kb in producers";
  return stage.ring ? "the oldest data is overwritten; raise its size_kb"
                    : "the newest data is dropped; raise its size_kb";
}

std::string verdict(const Estimate& estimate) {
  if (!estimate.weakest) return "No write rate is known, so nothing can be said of loss.\n";
  const Stage& stage = estimate.stages[*estimate.weakest];
  const Measured headroom = stage.headroom();
  const std::string when = headroom && *headroom >= 1
                               ? fmt::format("at {} times these rates", figure(*headroom))
                               : fmt::format("after {} s at these rates", figure(*stage.seconds_kept));
  return fmt::format("First to lose data: {}, {}.\nThen: {}.\n", name_of(stage), when, consequence(stage));
}

}  // namespace

std::string estimate_text(const Estimate& estimate) {
  std::string text = fmt::format("{}\n{}\n", sources_table(estimate), stages_table(estimate));
  for (const Stage& stage : estimate.stages) {
    if (!stage.seconds_before_trigger) continue;
    text += fmt::format("Buffer {} keeps the {} s before a trigger.\n", stage.index,
                        figure(*stage.seconds_before_trigger));
  }
  text += verdict(estimate);
  for (const std::string& note : estimate.notes) text += note + '\n';
  if (std::any_of(estimate.sources.begin(), estimate.sources.end(),
                  [](const SourceRate& source) { return source.basis != Basis::kMeasured; })) {
    text += "To measure a rate that is assumed or unknown, give --trace a trace with that source.\n";
  }
  return text;
}

}  // namespace frameowl::config
