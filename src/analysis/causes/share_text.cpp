#include "analysis/causes/share_text.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"

namespace frameowl {
namespace {

// "pool-3-thread-12" and its siblings are one culprit.
std::string without_numbers(std::string_view name) {
  std::string text;
  for (const char c : name) {
    if (!is_digit(c) || !text.ends_with('*')) text += is_digit(c) ? '*' : c;
  }
  return text;
}

std::string_view detail_of(Basis basis) {
  switch (basis) {
    case Basis::kSlicesAlone: return "no scheduling data, so this may include waits";
    case Basis::kTimer: return "woken by a timer or other interrupt";
    case Basis::kNoWaker: return "the trace does not say what woke it";
    case Basis::kLostEvents: return "events were lost here";
    default: return "";
  }
}

}  // namespace

std::string ShareText::thread_text(ThreadId thread) const {
  if (thread == path_.pipeline.ui && trace_.is_main_thread(thread)) return "the UI thread";
  const std::string_view name = view_.thread_name(thread);
  return name.empty() ? fmt::format("thread {}", trace_.threads[thread].tid) : std::string(name);
}

std::string ShareText::process_text(ThreadId thread) const {
  const ProcessId process = trace_.threads[thread].process;
  if (process == kNone) return without_numbers(thread_text(thread));
  const std::string_view name = trace_.process_name(process);
  if (name.empty()) return fmt::format("process {}", trace_.processes[process].pid);
  return std::string(name.starts_with('/') ? name.substr(name.rfind('/') + 1) : name);
}

// What a thread that was waited for did meanwhile, as in " in getPackageInfo, mostly waiting for storage".
std::string ShareText::activity_of(ThreadId thread, Interval time) const {
  PathWalker walker(view_, {.ui = thread});
  walker.walk({thread, time});
  std::array<Nanos, kCauseCount> by_cause = {};
  std::vector<const Span*> in_slices;
  for (const Span& span : walker.spans) {
    by_cause[static_cast<std::size_t>(span.cause)] += span.weight;
    if (span.thread == thread && span.slice != kNone && span.weight > 0) in_slices.push_back(&span);
  }
  std::string text;
  if (!in_slices.empty()) {
    const std::vector<StringId> labels = divide_by_slice(view_, in_slices).front().labels;
    if (!labels.empty()) text = fmt::format(" in {}", view_.names.text_of(labels.back()));
  }
  const auto main_cause = static_cast<Cause>(std::ranges::max_element(by_cause) - by_cause.begin());
  if (main_cause == Cause::kUnknown || walker.spans.empty()) return text;
  const bool ran = main_cause == Cause::kUiWork || main_cause == Cause::kRenderWork;
  std::string doing(ran ? "working" : info_of(main_cause).title);
  doing[0] = static_cast<char>(std::tolower(doing[0]));
  return fmt::format("{}, mostly {}", text, doing);
}

// ART writes the owner's tid into the slice's name, in one of two ways.
ThreadId ShareText::lock_owner(const Span& span) const {
  const Thread& waiter = trace_.threads[span.thread];
  if (span.basis != Basis::kNamedSlice || waiter.process == kNone) return span.other;
  const std::string_view name = trace_.strings[waiter.slices[span.slice].name];
  const std::size_t at = name.find(name.starts_with("monitor") ? " (" : "(owner tid");
  const std::optional<std::int64_t> tid =
      at == std::string_view::npos ? std::nullopt : first_number(name.substr(at));
  for (const ThreadId thread : trace_.processes[waiter.process].threads) {
    if (trace_.threads[thread].tid == tid) return thread;
  }
  return span.other;
}

void ShareText::fill_compositor(Share& share) const {
  share.where = "SurfaceFlinger showed the frame late";
  if (path_.display_frame == kNone) return;
  const DisplayFrame& display = trace_.display_frames[path_.display_frame];
  if ((display.jank & jank::kCompositorScheduling) != 0)
    share.where = "SurfaceFlinger woke at the wrong time";
  if ((display.jank & jank::kDisplayHal) != 0)
    share.where = "the display driver, after SurfaceFlinger had finished";
  if ((display.jank & jank::kCompositorGpuDeadline) != 0)
    share.where = "SurfaceFlinger's composition on the GPU";
  if ((display.jank & jank::kCompositorCpuDeadline) == 0) return;
  share.where = "SurfaceFlinger's main thread";
  if (display.process == kNone) return;
  const ThreadId thread = trace_.processes[display.process].main_thread;
  const std::string activity = activity_of(thread, display.actual);
  if (!activity.empty()) share.detail = fmt::format("surfaceflinger{}", activity);
  share.evidence = {thread, display.actual};
}

void ShareText::fill_without_thread(Share& share, const Span& span) const {
  if (span.cause == Cause::kCompositor) return fill_compositor(share);
  share.where = span.cause == Cause::kGpu ? "the GPU, after the render thread had finished"
                                          : "time for which the trace shows no thread of the frame";
  if (span.cause == Cause::kUnknown && span.time.start < trace_.sched_span.start)
    share.detail = "it is before the first scheduling event";
}

void ShareText::fill_contention(Share& share, const Span& span) const {
  const std::string waiter = thread_text(span.thread);
  if (span.other == kNone) {
    share.where = fmt::format("{} waiting to be scheduled", waiter);
    share.detail = fmt::format("no other thread is known to have had CPU {}", span.cpu);
    return;
  }
  share.counterpart = span.other;
  share.where = fmt::format("{} waiting for a CPU used by {}", waiter, process_text(span.other));
  share.detail =
      fmt::format("{} {} on CPU {}", span.basis == Basis::kPreempted ? "preempted by" : "queued behind",
                  thread_text(span.other), span.cpu);
}

void ShareText::add_counterpart(Share& share, const Span& span) const {
  const ThreadId other = span.cause == Cause::kLock ? lock_owner(span) : span.other;
  if (other == kNone) return;
  share.counterpart = other;
  if (span.cause == Cause::kBinder) {
    share.where += fmt::format(", calling {}", process_text(other));
    share.detail = fmt::format("served by {}{}", thread_text(other), activity_of(other, span.time));
  } else if (span.basis == Basis::kNamedSlice &&
             (span.cause == Cause::kCompositor || view_.thread_name(other) == "GPU completion")) {
    share.where += span.cause == Cause::kGpu ? ", while the GPU held the buffers"
                                             : ", while SurfaceFlinger held the buffers";
    share.detail = fmt::format("{}{}", thread_text(other), activity_of(other, span.time));
  } else if (span.basis == Basis::kWorker ||
             (span.cause == Cause::kLock && span.basis == Basis::kNamedSlice)) {
    if (span.basis == Basis::kWorker)
      share.where += fmt::format(", waiting for {}", without_numbers(thread_text(other)));
    share.detail = fmt::format("{} {}{}", span.basis == Basis::kWorker ? "woken by" : "held by",
                               thread_text(other), activity_of(other, span.time));
  } else {
    share.detail += fmt::format("{}woken by {}", share.detail.empty() ? "" : ", ", thread_text(other));
    const ProcessId process = trace_.threads[other].process;
    if (process != kNone && process != trace_.threads[span.thread].process && !trace_.is_main_thread(other)) {
      share.detail += fmt::format(" of {}", process_text(other));
    }
  }
}

std::string ShareText::slices_text(const SpansInSlice& slices) const {
  if (slices.labels.empty()) return slices.is_remainder ? "various slices" : "unmarked code";
  const std::string_view innermost = view_.names.text_of(slices.labels.back());
  if (slices.is_remainder) return fmt::format("various slices in {}", innermost);
  if (slices.context == 0 || slices.context == slices.labels.back()) return std::string(innermost);
  return fmt::format("{} in {}", innermost, view_.names.text_of(slices.context));
}

void ShareText::fill(Share& share, const Span& span, const SpansInSlice& slices) const {
  if (span.thread == kNone) return fill_without_thread(share, span);
  if (span.cause == Cause::kCpuContention) return fill_contention(share, span);
  const std::string thread = thread_text(span.thread);
  if (span.cause == Cause::kSlowCpu) {
    const std::string_view cluster = speeds_.cluster_of(span.cpu);
    share.where = fmt::format("{} on a slow {}{}core", thread, cluster, cluster.empty() ? "" : " ");
    share.detail = speeds_.describe(span.cpu, span.time);
    return;
  }

  share.where = span.basis == Basis::kLateVsync ? fmt::format("{} waiting for its vsync", thread)
                                                : fmt::format("{} on {}", slices_text(slices), thread);
  share.detail = detail_of(span.basis);
  if (span.basis == Basis::kKernel) {
    share.detail = span.kernel_function != 0
                       ? fmt::format("blocked in the kernel's {}", trace_.strings[span.kernel_function])
                       : "blocked in the kernel";
  }
  add_counterpart(share, span);
}

}  // namespace frameowl
