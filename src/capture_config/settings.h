#pragma once

#include "capture_config/document.h"

// What a config sets, with the phone's defaults for what it leaves out. `root` is the document's.
namespace frameowl::config {

constexpr std::string_view kFtraceSource = "linux.ftrace";
constexpr std::string_view kFrameTimelineSource = "android.surfaceflinger.frametimeline";
constexpr int kFrameTimelineAndroid = 12;
// The first whose user builds allow sched_waking.
constexpr int kWakingAndroid = 12;

// The `config` block of each data source.
std::vector<const Node*> all_sources(const Node& root);
std::vector<const Node*> sources_named(const Node& root, std::string_view name);

// The index in `buffers` that a source writes to, which may be out of range. Nothing where the
// index is broken, or where no buffer has the name that the source gives.
std::optional<std::uint64_t> target_buffer(const Node& source, const std::vector<const Node*>& buffers);

inline bool is_ring(const Node& buffer) { return buffer.text("fill_policy") != "DISCARD"; }

// Empty for a config without triggers.
std::string_view trigger_mode(const Node& root);

struct KernelBuffer {
  std::uint64_t kb_per_cpu = 0;
  std::uint64_t drain_ms = 0;
};

KernelBuffer kernel_buffer(const Node& ftrace_config);

// The settings of an ftrace_config that write ten times what scheduling does, or more.
std::vector<const Node*> high_volume_settings(const Node& ftrace_config);

}  // namespace frameowl::config
