#include "import/trace_coverage.h"

#include <algorithm>

namespace frameowl {
namespace {

// A source that the trace has.
struct HeldSource {
  Source source;
  // What a Perfetto config calls it.
  std::string_view requested_as;
  // When it was on, and when it had its first and its last event.
  Interval on;
  Interval events;
};

Interval extent_of_timeline(const Run& run) {
  Interval extent = {kMaxTime, 0};
  const auto widen = [&](const auto& frames) {
    if (frames.empty()) return;
    extent = {std::min(extent.start, frames.front().actual.start),
              std::max(extent.end, frames.back().actual.end)};
  };
  widen(run.surface_frames);
  widen(run.display_frames);
  return extent;
}

std::vector<HeldSource> sources_in(const Run& run, Interval whole, Nanos complete_from) {
  std::vector<HeldSource> held;
  const Interval scheduled = {run.sched_span.start, run.sched_span.end + 1};
  if (!run.sched_span.empty()) held.push_back({Source::kScheduling, "linux.ftrace", scheduled, scheduled});
  if (!run.capture.atrace_categories.empty() || !run.capture.atrace_apps.empty() ||
      std::ranges::any_of(run.threads, [](const Thread& thread) { return !thread.slices.empty(); })) {
    const Interval on = Interval{complete_from, whole.end}.clipped_to(whole);
    held.push_back(
        {Source::kSlices, "linux.ftrace", on, {on.start, run.sched_span.empty() ? on.end : scheduled.end}});
  }
  if (const Interval frames = extent_of_timeline(run); frames.start <= frames.end)
    held.push_back({Source::kFrameTimeline, "android.surfaceflinger.frametimeline", whole, frames});
  if (const auto& samples = run.profile.samples; !samples.empty())
    held.push_back({Source::kStacks, "linux.perf", whole, {samples.front().time, samples.back().time + 1}});
  if (run.capture.source_bytes.contains("android.heapprofd"))
    held.push_back({Source::kHeap, "android.heapprofd", whole, whole});
  return held;
}

bool is_in_buffer(const Capture& capture, const HeldSource& held, std::optional<std::uint32_t> buffer) {
  const auto asked = std::ranges::find(capture.requested_sources, held.requested_as, &RequestedSource::name);
  return !buffer || asked == capture.requested_sources.end() || asked->buffer == *buffer;
}

// False if it touches no source.
bool apply_to_buffer(Run& run, const Loss& loss, std::span<const HeldSource> sources, Interval whole) {
  bool touches = false;
  for (const HeldSource& held : sources) {
    if (!is_in_buffer(run.capture, held, loss.buffer)) continue;
    touches = true;
    Observed& observed = run.observed[held.source];
    if (loss.kind == Loss::Kind::kBufferWrapped) {
      observed.excuse({whole.start, held.events.start});
    } else {
      observed.lose({held.events.end, whole.end}, name_of(loss.kind));
      // Nothing says for how long the recording went on.
      observed.doubt({held.events.end - 1, kMaxTime}, name_of(loss.kind));
    }
  }
  return touches;
}

// False if the trace has no such events.
bool apply_to_kernel_events(Run& run, const Loss& loss, Interval whole) {
  bool touches = false;
  for (auto& [source, observed] : run.observed) {
    if (source != Source::kSlices && source != Source::kScheduling) continue;
    touches = true;
    const Interval lost = loss.window.value_or(Interval()).clipped_to(whole);
    if (!lost.empty()) {
      observed.lose(lost, name_of(loss.kind));
    } else {
      observed.doubt(loss.window.value_or(whole), name_of(loss.kind));
    }
  }
  return touches;
}

void apply_loss(Run& run, const Loss& loss, std::span<const HeldSource> sources, Interval whole) {
  using enum Loss::Kind;
  const std::string_view reason = name_of(loss.kind);
  if (loss.kind == kBufferWrapped) {
    apply_to_buffer(run, loss, sources, whole);
  } else if (loss.kind == kBufferFull) {
    if (!apply_to_buffer(run, loss, sources, whole))
      doubt_all_sources(run, {whole.end - 2, kMaxTime}, reason);
  } else if (loss.kind == kStackSamples || loss.kind == kHeapProfile) {
    const Source source = loss.kind == kHeapProfile ? Source::kHeap : Source::kStacks;
    run.observed.try_emplace(source, whole).first->second.doubt(whole, reason);
  } else if (loss.kind == kCutFile) {
    if (loss.window) apply_to_kernel_events(run, loss, whole);
    // Buffers are written one after the other, so what a cut took away may be about any time.
    doubt_all_sources(run, whole, reason);
  } else if (loss.kind == kKernelBuffer || loss.of_kernel_events) {
    if (!apply_to_kernel_events(run, loss, whole))
      doubt_all_sources(run, loss.window.value_or(whole), reason);
  } else if (!loss.window || (loss.kind != kSharedMemory && loss.kind != kBufferOverrun)) {
    doubt_all_sources(run, loss.window.value_or(whole), reason);
  }
}

}  // namespace

void observe_trace(Run& run, Nanos complete_from) {
  const Interval whole = {run.span.start, run.span.end + 1};
  const std::vector<HeldSource> sources = sources_in(run, whole, complete_from);
  for (const HeldSource& held : sources) {
    Observed& observed = run.observed[held.source];
    observed.excuse(whole);
    observed.see(held.on);
  }
  // A later call overrides an earlier one, and a ring's start excuses no other loss.
  for (const bool is_ring : {true, false}) {
    for (const Loss& loss : run.capture.losses) {
      if ((loss.kind == Loss::Kind::kBufferWrapped) == is_ring) apply_loss(run, loss, sources, whole);
    }
  }
}

void observe_rows(Run& run, const std::vector<Source>& sources) {
  for (const Source source : sources) {
    Observed& observed = run.observed[source];
    observed.see({run.span.start, run.span.end + 1});
    for (const Loss& loss : run.capture.losses) {
      if (loss.window && !loss.window->empty()) {
        observed.lose(*loss.window, name_of(loss.kind));
      } else {
        observed.doubt({0, kMaxTime}, name_of(loss.kind));
      }
    }
  }
}

void doubt_all_sources(Run& run, Interval span, std::string_view reason) {
  // All that such a trace has is counters.
  if (run.observed.empty()) run.observed[Source::kSeries].see({run.span.start, run.span.end + 1});
  for (auto& [source, observed] : run.observed) observed.doubt(span, reason);
}

void note_join(Run& run, Interval between) {
  constexpr std::string_view kReason = "joined-traces";
  if (run.observed.empty()) doubt_all_sources(run, between, kReason);
  for (auto& [source, observed] : run.observed) observed.lose(between, kReason);
}

Error refusal_of_overlap() {
  return {Error::Kind::kInput,
          say("is several traces joined in one file, and they overlap or are out of order, so frames would "
              "count twice"),
          say("Give the traces as they were saved. frameowl batch takes them all, and counts what they share "
              "once.")};
}

Error refusal_of_second_trace() {
  return {Error::Kind::kInput, say("is several traces joined in one file"),
          say("Give the traces as they were saved.")};
}

}  // namespace frameowl
