#include "capture_config/settings.h"

#include <algorithm>

#include "capture_config/tokens.h"

namespace frameowl::config {
namespace {

constexpr std::uint64_t kDefaultKernelKb = 2048;
constexpr std::uint64_t kDefaultDrainMs = 100;

bool is_high_volume(const Node& setting) {
  const std::string_view value = setting.value;
  if (setting.name == "ftrace_events") {
    const std::size_t slash = value.find('/');
    return (slash != std::string_view::npos &&
            is_listed(value.substr(0, slash), "raw_syscalls preemptirq exceptions")) ||
           is_listed(value.substr(slash + 1),
                     "sys_enter sys_exit kmalloc kfree kmem_cache_alloc kmem_cache_free mm_page_alloc "
                     "mm_page_free") ||
           is_listed(value, "kmem/* syscalls/*");
  }
  if (setting.name == "atrace_categories") return is_listed(value, "irqoff preemptoff");
  return setting.name == "enable_function_graph" && value == "true";
}

}  // namespace

std::vector<const Node*> all_sources(const Node& root) {
  std::vector<const Node*> sources;
  for (const Node* source : root.all("data_sources")) {
    const Node* config = source->find("config");
    if (config && config->kind == Node::Kind::kBlock) sources.push_back(config);
  }
  return sources;
}

std::vector<const Node*> sources_named(const Node& root, std::string_view name) {
  std::vector<const Node*> sources = all_sources(root);
  std::erase_if(sources, [&](const Node* source) { return source->text("name") != name; });
  return sources;
}

std::optional<std::uint64_t> target_buffer(const Node& source, const std::vector<const Node*>& buffers) {
  const std::string_view name = source.text("target_buffer_name");
  if (name.empty()) return source.number("target_buffer");
  for (std::size_t index = 0; index < buffers.size(); ++index) {
    if (buffers[index]->text("name") == name) return index;
  }
  return std::nullopt;
}

std::string_view trigger_mode(const Node& root) {
  const std::string_view mode = root.block("trigger_config").text("trigger_mode");
  return mode == "UNSPECIFIED" ? "" : mode;
}

KernelBuffer kernel_buffer(const Node& ftrace_config) {
  const std::uint64_t kb = ftrace_config.number("buffer_size_kb").value_or(0);
  const std::uint64_t drain_ms = ftrace_config.number("drain_period_ms").value_or(0);
  const bool at_least_default = kb == 0 || ftrace_config.is_true("buffer_size_lower_bound");
  return {at_least_default ? std::max(kb, kDefaultKernelKb) : kb, drain_ms == 0 ? kDefaultDrainMs : drain_ms};
}

std::vector<const Node*> high_volume_settings(const Node& ftrace_config) {
  std::vector<const Node*> settings;
  for (const Node& setting : ftrace_config.children) {
    if (is_high_volume(setting)) settings.push_back(&setting);
  }
  return settings;
}

}  // namespace frameowl::config
