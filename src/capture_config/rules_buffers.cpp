
#include <set>

#include "capture_config/rules.h"
#include "capture_config/settings.h"
#include "capture_config/tokens.h"

namespace frameowl::config {
namespace {

using Buffers = std::vector<const Node*>;

constexpr std::size_t kMostBuffers = 128;
constexpr std::uint64_t kSizeLimitKb = std::uint64_t{4} << 20;
constexpr std::uint64_t kGuardedTotalKb = 128 << 10;

void check_sizes(const Buffers& buffers, Report& report) {
  std::set<std::string_view> names;
  for (const Node* buffer : buffers) {
    const std::optional<std::uint64_t> kb = buffer->number("size_kb");
    if (kb && (*kb == 0 || *kb >= kSizeLimitKb)) {
      report.error(buffer->find("size_kb") ? buffer->block("size_kb").at() : buffer->at(), "buffer-size",
                   say("a buffer needs a size_kb above 0 and below 4 GiB, such as 65536"));
    }
    if (const std::string_view name = buffer->text("name"); !name.empty() && !names.insert(name).second) {
      report.error(buffer->block("name").at(), "buffer-index",
                   say("two buffers are named {}; rename one", shown(name)));
    }
  }
}

void check_guardrails(const Node& root, const Buffers& buffers, Report& report) {
  const std::size_t at = root.block("enable_extra_guardrails").at();
  std::uint64_t total_kb = 0;
  for (const Node* buffer : buffers) {
    const std::uint64_t kb = buffer->number("size_kb").value_or(0);
    total_kb += kb;
    if (kb % 4 != 0) {
      report.error(buffer->block("size_kb").at(), "guardrails",
                   say("with enable_extra_guardrails, size_kb must be a multiple of 4"));
    }
  }
  const std::uint64_t limit_kb = std::max(
      kGuardedTotalKb, root.block("guardrail_overrides").number("max_tracing_buffer_size_kb").value_or(0));
  if (total_kb > limit_kb) {
    report.error(
        at, "guardrails",
        say("with enable_extra_guardrails, the buffers may total {} KB, not {}", limit_kb, total_kb));
  }
  if (root.is_true("deferred_start"))
    report.error(at, "guardrails", say("enable_extra_guardrails rules out deferred_start; remove one"));
}

void check_target(const Node& source, const Buffers& buffers, Report& report) {
  const std::optional<std::uint64_t> index = target_buffer(source, buffers);
  const std::uint64_t written = source.number("target_buffer").value_or(0);
  const Node& name = source.block("target_buffer_name");
  const Node& number = source.block("target_buffer");
  if (!index && !name.value.empty()) {
    report.error(name.at(), "buffer-index", say("no buffer has the name {}", shown(name.value)));
  } else if (index && *index >= buffers.size()) {
    report.error(number.at(), "buffer-index",
                 say("target_buffer {} does not exist: buffers count from 0, and the last is {}", *index,
                     buffers.size() - 1));
  } else if (index && written != 0 && written != *index) {
    report.error(number.at(), "buffer-index",
                 say("target_buffer is {}, but target_buffer_name means {}; keep one", written, *index));
  }
}

// A config that streams into a file empties its rings before they wrap.
void check_state_clearing(const Node& root, const Buffers& buffers, Report& report) {
  if (root.block("incremental_state_config").number("clear_period_ms") != 0U ||
      root.is_true("write_into_file"))
    return;
  for (const Node* source : all_sources(root)) {
    const std::optional<std::uint64_t> index = target_buffer(*source, buffers);
    if (!index || *index >= buffers.size() || !is_ring(*buffers[*index])) continue;
    if (buffers[*index]->block("fill_policy").kind == Node::Kind::kBroken) continue;
    if (!is_listed(source->text("name"), "linux.ftrace linux.process_stats linux.perf track_event")) continue;
    return report.warn(
        buffers[*index]->at(), "ring-without-clearing",
        say("once this ring buffer wraps, names that were written only at the start are gone; add "
            "incremental_state_config {{ clear_period_ms: 5000 }}, or use fill_policy: DISCARD"));
  }
}

void check_streaming(const Node& root, const Buffers& buffers, Report& report) {
  if (!root.is_true("write_into_file")) return;
  for (const Node* buffer : buffers) {
    if (is_ring(*buffer)) continue;
    report.warn(buffer->block("fill_policy").at(), "streamed-discard",
                say("once a DISCARD buffer has been full it takes nothing more, though write_into_file "
                    "empties it; use fill_policy: RING_BUFFER"));
  }
}

}  // namespace

void check_buffers(const Document& document, Report& report) {
  const Node& root = document.root;
  const Buffers buffers = root.all("buffers");
  if (!root.find("buffers"))
    return report.error(0, "no-buffer", say("the config has no buffer; add buffers {{ size_kb: 65536 }}"));
  if (buffers.size() > kMostBuffers) {
    return report.error(buffers[kMostBuffers]->at(), "buffer-index",
                        say("a config may have {} buffers at most", kMostBuffers));
  }
  check_sizes(buffers, report);
  check_streaming(root, buffers, report);
  if (root.is_true("enable_extra_guardrails")) check_guardrails(root, buffers, report);
  if (buffers.empty()) return;
  for (const Node* source : all_sources(root)) check_target(*source, buffers, report);
  check_state_clearing(root, buffers, report);
}

}  // namespace frameowl::config
