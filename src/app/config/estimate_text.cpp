#include <fmt/core.h>

#include <algorithm>

#include "app/config/config_views.h"
#include "capture_config/tokens.h"
#include "catalog/language.h"
#include "output/terminal/terminal_text.h"

namespace frameowl::config {
namespace {

std::string figure(double value) {
  if (value > 0 && value < 0.0001) return "< 0.0001";
  return value >= 100 ? fmt::format("{:.0f}", value) : fmt::format("{:.3g}", value);
}
std::string figure(const Measured& value, std::string_view unit = "") {
  return value ? figure(*value).append(unit) : "-";
}

std::string line_of(const Message& words) { return catalog::spelled(words) + '\n'; }

Message name_of(const Stage& stage) {
  if (stage.layer == Stage::Layer::kKernel) return say("kernel buffer, per CPU");
  if (stage.layer == Stage::Layer::kSharedMemory) return say("shared memory, ftrace");
  return stage.ring ? say("central buffer {}, ring", stage.index)
                    : say("central buffer {}, discard", stage.index);
}

std::string sources_table(const Estimate& estimate) {
  const auto row = [](const Message& name, const Message& buffer, const Message& rate, const Message& basis) {
    return left_aligned(name, 38) + right_aligned(buffer, 7) + right_aligned(rate, 10) + "  " +
           line_of(basis);
  };
  const Message bases[] = {say("measured"), say("assumed"), say("unknown")};
  std::string text = row(say("Data source"), say("Buffer"), "MiB/s", say("Rate is"));
  for (const SourceRate& source : estimate.sources) {
    const bool plain = std::all_of(source.name.begin(), source.name.end(), is_printable);
    text += row(plain ? source.name : shown(source.name), std::to_string(source.buffer),
                figure(source.mib_per_s), bases[static_cast<int>(source.basis)]);
  }
  return text;
}

std::string stages_table(const Estimate& estimate) {
  const auto row = [](const Message& name, const Message& size, const Message& rate, const Message& kept,
                      const Message& needed) {
    return left_aligned(name, 27) + right_aligned(size, 7) + right_aligned(rate, 9) +
           right_aligned(kept, 12) + "  " + line_of(needed);
  };
  std::string text = row(say("Buffer"), "MiB", "MiB/s", say("Keeps"), say("Must keep"));
  for (const Stage& stage : estimate.stages) {
    const bool at_most = stage.basis == Basis::kUnknown && stage.seconds_kept;
    text += row(name_of(stage), figure(stage.mib), figure(stage.mib_per_s),
                (at_most ? "< " : "") + figure(stage.seconds_kept, " s"),
                stage.seconds_needed ? say("{} s, until {}", figure(*stage.seconds_needed), stage.needed_for)
                                     : say("no set time"));
  }
  return text;
}

Message consequence(const Stage& stage) {
  if (stage.layer == Stage::Layer::kKernel)
    return say("holes in one CPU's events; raise buffer_size_kb or lower drain_period_ms");
  if (stage.layer == Stage::Layer::kSharedMemory) return say("lost packets; raise shm_size_kb in producers");
  return stage.ring ? say("the oldest data is overwritten; raise its size_kb")
                    : say("the newest data is dropped; raise its size_kb");
}

std::string verdict(const Estimate& estimate) {
  if (!estimate.weakest) return line_of(say("No write rate is known, so nothing can be said of loss."));
  const Stage& stage = estimate.stages[*estimate.weakest];
  const Measured headroom = stage.headroom();
  const Message when = headroom && *headroom >= 1
                           ? say("at {} times these rates", figure(*headroom))
                           : say("after {} s at these rates", figure(*stage.seconds_kept));
  return line_of(say("First to lose data: {}, {}.", name_of(stage), when)) +
         line_of(say("Then: {}.", consequence(stage)));
}

}  // namespace

std::string estimate_text(const Estimate& estimate) {
  std::string text = fmt::format("{}\n{}\n", sources_table(estimate), stages_table(estimate));
  for (const Stage& stage : estimate.stages) {
    if (!stage.seconds_before_trigger) continue;
    text += line_of(say("Buffer {} keeps the {} s before a trigger.", stage.index,
                        figure(*stage.seconds_before_trigger)));
  }
  text += verdict(estimate);
  for (const Message& note : estimate.notes) text += line_of(note);
  if (std::any_of(estimate.sources.begin(), estimate.sources.end(),
                  [](const SourceRate& source) { return source.basis != Basis::kMeasured; })) {
    text +=
        line_of(say("To measure a rate that is assumed or unknown, give --trace a trace with that source."));
  }
  return text;
}

}  // namespace frameowl::config
