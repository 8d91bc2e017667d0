#include "capture_config/estimate.h"

#include <algorithm>

#include "capture_config/settings.h"
#include "capture_config/tokens.h"

namespace frameowl::config {
namespace {

// What the ftrace reader asks for, unless the config sets its size.
constexpr std::uint64_t kProbesSharedKb = 1024;
constexpr std::uint64_t kDefaultFileWriteMs = 5000;
constexpr std::uint64_t kAssumedServiceDelayMs = 10;

double to_mib(std::uint64_t kb) { return static_cast<double>(kb) / kKibPerMib; }

void set_need(Stage& stage, std::uint64_t ms, const Message& needed_for) {
  stage.seconds_needed = ms == 0 ? Measured::missing("no-set-end") : Measured(static_cast<double>(ms) / 1000);
  stage.needed_for = ms == 0 ? "" : needed_for;
}

template <class Filter>
void set_rate(Stage& stage, const std::vector<SourceRate>& sources, Filter writes_here) {
  double sum = 0;
  stage.basis = Basis::kMeasured;
  for (const SourceRate& source : sources) {
    if (!writes_here(source)) continue;
    stage.basis = std::max(stage.basis, source.basis);
    if (source.mib_per_s) sum += *source.mib_per_s;
  }
  if (sum > 0) {
    stage.mib_per_s = sum;
    stage.seconds_kept = stage.mib / sum;
  } else {
    stage.mib_per_s = stage.seconds_kept =
        Measured::missing(stage.basis == Basis::kUnknown ? "no-typical-rate" : "unused");
    stage.basis = Basis::kUnknown;
  }
}

std::uint64_t longest_stop_delay_ms(const Node& root) {
  std::uint64_t longest = 0;
  for (const Node* trigger : root.block("trigger_config").all("triggers")) {
    longest = std::max(longest, trigger->number("stop_delay_ms").value_or(0));
  }
  return longest;
}

void set_central_need(Stage& stage, const Node& root) {
  const std::string_view mode = trigger_mode(root);
  const std::uint64_t stop_delay_ms = longest_stop_delay_ms(root);
  const std::uint64_t duration_ms = mode.empty() ? root.number("duration_ms").value_or(0) : stop_delay_ms;
  const std::uint64_t period_ms = root.number("file_write_period_ms").value_or(0);
  const std::uint64_t write_ms = period_ms == 0 ? kDefaultFileWriteMs : period_ms;
  if (root.is_true("write_into_file") && (duration_ms == 0 || write_ms < duration_ms)) {
    set_need(stage, write_ms, say("the next write to the file"));
  } else if (mode.empty() || mode == "START_TRACING") {
    set_need(stage, duration_ms, say("the end of the recording"));
  } else if (!stage.ring) {
    set_need(stage, root.block("trigger_config").number("trigger_timeout_ms").value_or(0),
             say("the latest possible trigger"));
  } else {
    set_need(stage, stop_delay_ms, say("the stop after a trigger"));
    stage.seconds_before_trigger = stage.seconds_kept;
    if (stage.seconds_kept) {
      stage.seconds_before_trigger =
          std::max(0.0, *stage.seconds_kept - static_cast<double>(stop_delay_ms) / 1000);
    }
  }
}

std::uint64_t probes_shared_kb(const Node& root) {
  for (const Node* producer : root.all("producers")) {
    const std::uint64_t kb = producer->number("shm_size_kb").value_or(0);
    if (producer->text("producer_name") == "perfetto.traced_probes" && kb > 0) return kb;
  }
  return kProbesSharedKb;
}

// No trace says how fast one CPU writes in the kernel's format, nor how long the service waits for a
// CPU, so these two stages stay assumed even with a measured rate.
void add_ftrace_stages(Estimate& result, const Node& root, const Node& ftrace) {
  const KernelBuffer buffer = kernel_buffer(ftrace);
  Stage kernel{.layer = Stage::Layer::kKernel, .mib = to_mib(buffer.kb_per_cpu)};
  set_need(kernel, buffer.drain_ms, say("the next drain"));
  Stage shared{.layer = Stage::Layer::kSharedMemory, .mib = to_mib(probes_shared_kb(root))};
  set_need(shared, kAssumedServiceDelayMs, say("the service's next turn on a CPU"));
  for (Stage stage : {kernel, shared}) {
    set_rate(stage, result.sources, [](const SourceRate& source) { return source.name == kFtraceSource; });
    stage.basis = std::max(stage.basis, Basis::kAssumed);
    result.stages.push_back(stage);
  }
  result.notes.push_back(
      say("Assumed: the busiest CPU fills its kernel buffer as fast as all of ftrace fills the "
          "trace, and the tracing service waits {} ms for a CPU.",
          kAssumedServiceDelayMs));
}

SourceRate rate_of(const Node& source, const std::vector<const Node*>& buffers, const WriteRates& measured) {
  SourceRate rate{std::string(source.text("name")), target_buffer(source, buffers).value_or(0)};
  const auto found = measured.find(rate.name);
  rate.mib_per_s = found != measured.end() ? Measured(found->second) : assumed_rate(source);
  rate.basis = found != measured.end() ? Basis::kMeasured
               : rate.mib_per_s        ? Basis::kAssumed
                                       : Basis::kUnknown;
  return rate;
}

// A buffer with no set end fills up whatever the rate, so it comes before any that has room to spare.
std::optional<std::size_t> find_weakest(const std::vector<Stage>& stages) {
  const auto rank = [](const Stage& stage) {
    return std::pair(stage.headroom() ? *stage.headroom() : 1.0, *stage.seconds_kept);
  };
  std::optional<std::size_t> weakest;
  for (std::size_t index = 0; index < stages.size(); ++index) {
    if (stages[index].seconds_kept && (!weakest || rank(stages[index]) < rank(stages[*weakest])))
      weakest = index;
  }
  return weakest;
}

}  // namespace

Measured Stage::headroom() const {
  if (!seconds_kept) return seconds_kept;
  return seconds_needed ? Measured(*seconds_kept / *seconds_needed) : seconds_needed;
}

Estimate estimate(const Node& root, const WriteRates& measured) {
  Estimate result;
  const std::vector<const Node*> buffers = root.all("buffers");
  for (const Node* source : all_sources(root)) result.sources.push_back(rate_of(*source, buffers, measured));
  if (const std::vector<const Node*> ftrace = sources_named(root, kFtraceSource); !ftrace.empty()) {
    add_ftrace_stages(result, root, ftrace.front()->block("ftrace_config"));
  }
  for (std::size_t index = 0; index < buffers.size(); ++index) {
    Stage stage{.index = index,
                .ring = is_ring(*buffers[index]),
                .mib = to_mib(buffers[index]->number("size_kb").value_or(0))};
    set_rate(stage, result.sources, [&](const SourceRate& source) { return source.buffer == index; });
    set_central_need(stage, root);
    result.stages.push_back(stage);
  }
  result.weakest = find_weakest(result.stages);
  if (is_listed(trigger_mode(root), "STOP_TRACING CLONE_SNAPSHOT")) {
    result.notes.push_back(
        say("trigger_timeout_ms is how long the recording waits for a trigger, not how much it keeps."));
  }
  return result;
}

}  // namespace frameowl::config
