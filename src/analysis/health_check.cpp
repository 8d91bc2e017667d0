#include "analysis/health_check.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "analysis/result/profile_loss.h"

namespace frameowl {
namespace {

// All losses of one kind and buffer.
struct LossTotal {
  std::uint64_t count = 0;
  bool touches_window = false;
  std::optional<Nanos> first;
};

bool touches(const Run& trace, const Loss& loss, Interval window) {
  // What a cut took away may be about any time, as buffers are written one after the other.
  if (loss.kind == Loss::Kind::kCutFile) return true;
  if (loss.kind == Loss::Kind::kBufferWrapped) return false;
  if (loss.kind == Loss::Kind::kBufferFull && !trace.sched_span.empty()) {
    const Nanos last_frame =
        trace.display_frames.empty() ? kMaxTime : trace.display_frames.back().actual.start;
    return window.end > std::min(trace.sched_span.end, last_frame);
  }
  return !loss.window || loss.window->overlaps(window);
}

std::string buffer_text(const Capture& capture, std::optional<std::uint32_t> buffer) {
  if (!buffer || *buffer >= capture.buffers.size()) return "A central buffer";
  return fmt::format("Central buffer {} ({} KB)", *buffer, capture.buffers[*buffer].size_bytes / 1024);
}

Problem describe(const Run& trace, Loss::Kind kind, std::optional<std::uint32_t> buffer,
                 const LossTotal& total) {
  const std::string when =
      total.first ? fmt::format(", first at {:.3f} s", to_seconds(*total.first - trace.span.start)) : "";
  const bool is_systrace = trace.capture.format == "systrace";
  switch (kind) {
    case Loss::Kind::kKernelBuffer:
      return {"kernel-buffer-overrun",
              fmt::format("The kernel's per-CPU buffer lost {}events{}. {}",
                          total.count > 0 ? fmt::format("{} ", total.count) : "", when,
                          is_systrace ? "Raise atrace's buffer size (-b)."
                                      : "Raise buffer_size_kb in ftrace_config, or lower drain_period_ms.")};
    case Loss::Kind::kSharedMemory:
      return {
          "shared-memory-loss",
          fmt::format(
              "Packets were lost {} times between a producer and the tracing service{}. Raise shm_size_kb "
              "in producers {{ }}, or record fewer events.",
              total.count, when)};
    case Loss::Kind::kBufferFull:
      if (is_systrace)
        return {"central-buffer-full", "A CPU's buffer filled up, so its end is missing. Raise atrace's -b."};
      return {"central-buffer-full",
              fmt::format("{} filled up, so the end of its data is missing. Raise its size_kb, or "
                          "record for less time.",
                          buffer_text(trace.capture, buffer))};
    case Loss::Kind::kBufferWrapped:
      if (is_systrace)
        return {"ring-buffer-wrapped", "The buffer wrapped, so the start is gone. Raise atrace's -b."};
      return {"ring-buffer-wrapped",
              fmt::format("{} wrapped, so it has only the end of the recording. Raise its size_kb "
                          "to keep more.",
                          buffer_text(trace.capture, buffer))};
    case Loss::Kind::kBufferOverrun:
      return {"central-buffer-overrun", fmt::format("{} was overwritten before it was written to the file{}. "
                                                    "Raise its size_kb, or lower file_write_period_ms.",
                                                    buffer_text(trace.capture, buffer), when)};
    case Loss::Kind::kFlushFailed:
      return {"flush-failed",
              "A producer did not hand over its last data. Raise flush_timeout_ms, or set flush_period_ms."};
    case Loss::Kind::kStackSamples:
      return {std::string(kStackSamplesLost),
              fmt::format("The CPU profiler lost {} samples; frames are not affected. Lower its "
                          "frequency, or raise ring_buffer_pages.",
                          total.count)};
    case Loss::Kind::kHeapProfile:
      return {std::string(kHeapProfileIncomplete),
              "The heap profile is incomplete; frames are not affected. Raise shmem_size_bytes "
              "or sampling_interval_bytes."};
    case Loss::Kind::kCutFile:
      return {"cut-file",
              "The file is cut off, so only what was whole is analyzed. Copy it again after the recording "
              "has ended."};
    case Loss::Kind::kFailedPoll:
    case Loss::Kind::kPollsApart:
    case Loss::Kind::kDamagedData: break;
  }
  return {
      "damaged-data",
      fmt::format("{} packets or lines could not be read, and were left out. Copy or record the trace again.",
                  total.count)};
}

std::vector<Problem> problems_of_run(const Capture& capture) {
  std::vector<Problem> problems;
  problems.reserve(capture.failures.size() + 1);
  for (const std::string& failure : capture.failures) {
    problems.push_back({"failed-run", fmt::format("The run failed: {}.", failure), true});
  }
  if (!capture.interruption.empty()) {
    problems.push_back({"interrupted", fmt::format("The trace is short: {}.", capture.interruption), true});
  }
  return problems;
}

}  // namespace

Health check_health(const TraceView& view, Interval window) {
  const Run& trace = view.trace;
  std::map<std::pair<Loss::Kind, std::optional<std::uint32_t>>, LossTotal> totals;
  for (const Loss& loss : trace.capture.losses) {
    LossTotal& total = totals[{loss.kind, loss.buffer}];
    total.count += loss.count;
    total.touches_window |= touches(trace, loss, window);
    if (loss.window)
      total.first = std::min(total.first.value_or(kMaxTime), std::max(trace.span.start, loss.window->start));
  }
  Health health{.problems = problems_of_run(trace.capture)};
  health.complete = health.problems.empty();
  for (const auto& [key, total] : totals) {
    Problem& problem = health.problems.emplace_back(describe(trace, key.first, key.second, total));
    problem.makes_partial = total.touches_window;
    health.complete &= !total.touches_window;
  }
  std::ranges::stable_partition(health.problems, &Problem::makes_partial);
  add_missing_sources(view, health);
  return health;
}

}  // namespace frameowl
