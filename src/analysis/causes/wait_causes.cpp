#include "analysis/causes/wait_causes.h"

#include <algorithm>
#include <array>

#include "analysis/frames/busy_periods.h"

namespace frameowl {
namespace {

// Whether the thread was busy for over `length` at a stretch, for a good part of `wait`.
bool busy_around(const TraceView& view, ThreadId thread, Interval wait, Nanos length) {
  const Interval around = {wait.start - std::min(wait.start, length), wait.end};
  return std::ranges::any_of(busy_periods(view, thread, around), [&](Interval busy) {
    return busy.length() > length && busy.clipped_to(wait).length() > wait.length() / 4;
  });
}

}  // namespace

std::pair<Cause, ThreadId> who_held_buffers(const TraceView& view, const Work& wait) {
  const ProcessId process = view.trace.threads[wait.thread].process;
  if (process == kNone) return {Cause::kBufferWait, kNone};
  // Both are busy for part of every frame. Only more than a whole vsync of that holds a buffer back.
  const Nanos too_long = view.vsync.period_at(wait.span.start).value_or(wait.span.length());
  for (const ThreadId id : view.trace.processes[process].threads) {
    if (view.thread_name(id) == "GPU completion" && busy_around(view, id, wait.span, too_long))
      return {Cause::kGpu, id};
  }
  const ThreadId compositor = view.compositor_thread();
  if (compositor != kNone && busy_around(view, compositor, wait.span, too_long))
    return {Cause::kCompositor, compositor};
  return {Cause::kBufferWait, kNone};
}

Cause who_held_up_screen(const TraceView& view, ProcessId process, Nanos vsync) {
  if (is_gpu_busy(view, process, vsync)) return Cause::kGpu;
  const Interval moment = {vsync - kMillisecond, vsync};
  const ThreadId compositor = view.compositor_thread();
  const std::optional<Nanos> period = view.vsync.period_at(vsync);
  const bool was_busy =
      compositor != kNone && period && busy_around(view, compositor, moment, *period * 3 / 4);
  return was_busy ? Cause::kCompositor : Cause::kUnknown;
}

Cause cause_in_kernel(std::string_view function) {
  // Parts of names, and the first that fits counts: "lock_page" waits for storage, not for a lock.
  constexpr auto kParts = std::to_array<std::pair<std::string_view, Cause>>({
      {"reclaim", Cause::kMemoryPressure},
      {"shrink", Cause::kMemoryPressure},
      {"compact", Cause::kMemoryPressure},
      {"swap", Cause::kMemoryPressure},
      {"zram", Cause::kMemoryPressure},
      {"fence", Cause::kGpu},
      {"kgsl", Cause::kGpu},
      {"kbase", Cause::kGpu},
      {"adreno", Cause::kGpu},

      {"lock_page", Cause::kIo},
      {"on_page", Cause::kIo},
      {"folio", Cause::kIo},
      {"filemap", Cause::kIo},
      {"f2fs", Cause::kIo},
      {"ext4", Cause::kIo},
      {"jbd2", Cause::kIo},
      {"erofs", Cause::kIo},
      {"fuse", Cause::kIo},
      {"bio_", Cause::kIo},
      {"blk_", Cause::kIo},
      {"on_buffer", Cause::kIo},
      {"io_schedule", Cause::kIo},
      {"binder", Cause::kBinder},
      {"mutex", Cause::kLock},
      {"rwsem", Cause::kLock},
      {"down_", Cause::kLock},
      {"lock", Cause::kLock},
  });
  for (const auto& [part, cause] : kParts) {
    if (function.find(part) != std::string_view::npos) return cause;
  }
  return Cause::kUnknown;
}

}  // namespace frameowl
