#include "analysis/frames/latches.h"

#include <algorithm>
#include <deque>
#include <map>
#include <utility>

#include "analysis/frames/busy_periods.h"

namespace frameowl {
namespace {

// Fewer could fall into a process's slices by chance.
constexpr std::size_t kFewestBuffers = 5;
constexpr double kLongestQueue = 8;

struct Queueing {
  Interval span;
  Frame* frame;
};

using Latched = LatchedLayer::Buffer;

bool may_count_buffers(const Run& run, ProcessId process, const Counter& counter) {
  return counter.kind == CounterKind::kApp && counter.owner != run.processes[process].pid &&
         counter.samples.size() >= 2 * kFewestBuffers &&
         run.strings[counter.name].find("VSYNC") == std::string_view::npos;
}

const Work& drawing_of(const Frame& frame) { return frame.render ? *frame.render : *frame.ui; }

// The outermost queueBuffer slices of the frames, by start.
std::vector<Queueing> find_queueings(const TraceView& view, std::span<Frame> frames) {
  std::vector<Queueing> found;
  for (Frame& frame : frames) {
    if (frame.source != FrameSource::kChoreographer && frame.source != FrameSource::kEngine) continue;
    const auto [id, span] = drawing_of(frame);
    const Thread& thread = view.trace.threads[id];
    Nanos until = 0;
    for (const Slice& slice : std::span(thread.slices).subspan(thread.first_slice_from(span.start))) {
      if (slice.start >= span.end) break;
      if (view.names[slice].role != SliceRole::kQueueBuffer || slice.start < until || !slice.finished())
        continue;
      found.push_back({slice.interval(), &frame});
      until = slice.end;
    }
  }
  std::ranges::sort(found, {}, [](const Queueing& one) { return one.span.start; });
  return found;
}

// The count rises while a frame is queued, and falls when the oldest is taken. Nothing if it is not the count
// of these frames: then it rises at other times.
std::vector<Latched> follow_count(const TraceView& view, const Counter& count,
                                  std::span<const Interval> queueings) {
  // From Android 12 the buffer travels in a transaction that the app does not wait for.
  const Nanos travel = view.trace.strings[count.name].starts_with("BufferTX") ? 3 * kMillisecond : 0;
  std::vector<Latched> latched;
  std::deque<std::uint32_t> queue;
  std::size_t rises = 0;
  std::size_t strays = 0;
  for (const CounterSample& sample : count.samples) {
    if (sample.value < 0 || sample.value > kLongestQueue) return {};
    const auto size = static_cast<std::size_t>(sample.value);
    for (; queue.size() > size; queue.pop_front()) latched.push_back({queue.front(), sample.time});
    if (queue.size() == size) continue;
    const auto after = std::ranges::upper_bound(queueings, sample.time, {}, &Interval::start);
    const bool is_ours = after != queueings.begin() && sample.time <= std::prev(after)->end + travel;
    queue.resize(size, kNone);
    if (is_ours) queue.back() = std::prev(after) - queueings.begin();
    ++rises;
    strays += is_ours ? 0 : 1;
    if (strays > kFewestBuffers + rises / 5) return {};
  }
  return rises - strays >= kFewestBuffers && strays * 5 <= rises ? latched : std::vector<Latched>();
}

// `missed` is the count of vsyncs at which the screen should have taken the frame, and took nothing of its
// layer.
void settle(const TraceView& view, Nanos latch, Nanos missed, Nanos period, Frame& frame) {
  frame.latch = latch;
  frame.blame = Blame::kNobody;
  if (missed <= 0) {
    if (frame.verdict == Verdict::kLate) frame.verdict = Verdict::kOnTime;
    return;
  }
  // A game's frame that came late is its own fault, whenever it could have been taken, unless the GPU still
  // had it.
  const bool came_late = std::exchange(frame.verdict, Verdict::kLate) == Verdict::kLate && frame.pace;
  const Nanos first = latch - missed * period;
  if (is_gpu_busy(view, frame.process, first) ? frame.span.end < first
                                              : !came_late && frame.span.end < first - kMillisecond) {
    frame.passed_over = {first, latch};
  } else {
    frame.blame = Blame::kApp;
  }
}

// An app that was drawing at each vsync was due at the next, whatever its budget.
void judge_views(const TraceView& view, Nanos latch, const Latched* before, const Frame* earlier,
                 Frame& frame) {
  const std::optional<Nanos> period = view.vsync.period_at(latch);
  if (!period ||
      view.has_hole({std::min(frame.span.start, before != nullptr ? before->time : kMaxTime), latch}))
    return;
  const bool follows = earlier != nullptr && earlier->due && *frame.due - *earlier->due < *period * 3 / 2;
  Nanos earliest = follows ? 0 : *frame.deadline - kMillisecond;
  if (before != nullptr) earliest = std::max(earliest, before->time + *period - *period / 2);
  settle(view, latch, (latch - earliest) / *period, *period, frame);
}

void judge_layer(const TraceView& view, std::span<const Latched> layer, std::span<const Queueing> queueings) {
  const auto frame_of = [&](const Latched* buffer) {
    return buffer != nullptr && buffer->queueing != kNone ? queueings[buffer->queueing].frame : nullptr;
  };
  for (std::size_t at = 0; at < layer.size(); ++at) {
    Frame* const frame = frame_of(&layer[at]);
    const Latched* const before = at > 0 ? &layer[at - 1] : nullptr;
    if (frame == nullptr || frame->verdict == Verdict::kUnknown || frame->latch) continue;
    if (frame->source == FrameSource::kChoreographer) {
      judge_views(view, layer[at].time, before, frame_of(before), *frame);
    } else if (before != nullptr) {
      judge_by_screen(view, {before->time, layer[at].time}, *frame);
    }
  }
}

// A slow frame that queued nothing kept a picture from the screen only if it held up the next.
void judge_frames_without_buffer(std::span<Frame> frames, std::span<const Queueing> queueings) {
  std::vector<bool> queued(frames.size());
  for (const Queueing& one : queueings) queued[one.frame - frames.data()] = true;
  std::map<ThreadId, const Frame*> next_latched;
  for (std::size_t at = frames.size(); at-- > 0;) {
    Frame& frame = frames[at];
    if (frame.source != FrameSource::kChoreographer) continue;
    const Frame*& next = next_latched[frame.ui->thread];
    if (queued[at]) next = frame.latch ? &frame : nullptr;
    if (queued[at] || next == nullptr || !frame.missed() || !frame.has_picture) continue;
    if (next->span.start - frame.span.end <= *frame.deadline - *frame.due) continue;
    frame.verdict = Verdict::kOnTime;
    frame.blame = Blame::kNobody;
  }
}

}  // namespace

std::vector<LatchedLayer> find_latches(const TraceView& view, ProcessId process,
                                       std::span<const Interval> queueings) {
  std::vector<LatchedLayer> layers;
  if (queueings.size() < kFewestBuffers) return layers;
  for (const Counter& counter : view.trace.counters) {
    if (!may_count_buffers(view.trace, process, counter)) continue;
    LatchedLayer layer = {counter.name, follow_count(view, counter, queueings)};
    if (!layer.buffers.empty()) layers.push_back(std::move(layer));
  }
  // Of a frame's layers, the one that changes most often is the one whose pace shows.
  std::ranges::stable_sort(layers, std::greater(),
                           [](const LatchedLayer& layer) { return layer.buffers.size(); });
  return layers;
}

void judge_by_screen(const TraceView& view, Interval latches, Frame& frame) {
  const Pace& pace = frame.pace;
  if (!pace || pace.period == 0 || frame.follows_rest ||
      view.has_hole({std::min(frame.span.start, latches.start), latches.end}))
    return;
  Nanos longest = pace.longest(true);
  // Between two rates of the display some frames stay a vsync longer, but that excuses none that was itself
  // slow.
  if (frame.missed() && longest - pace.period > pace.interval - pace.period / 2 + pace.period / 20)
    longest = std::max(longest - pace.period, pace.period + pace.period / 2);
  const Nanos missed = latches.length() > longest ? 1 + (latches.length() - longest) / pace.period : 0;
  settle(view, latches.end, missed, pace.period, frame);
}

void judge_by_latches(const TraceView& view, std::span<Frame> frames) {
  if (frames.empty()) return;
  const ProcessId process = frames[0].process;
  if (std::ranges::none_of(view.trace.counters,
                           [&](const Counter& one) { return may_count_buffers(view.trace, process, one); }))
    return;
  const std::vector<Queueing> queueings = find_queueings(view, frames);
  if (queueings.size() < kFewestBuffers) return;
  std::vector<Interval> spans(queueings.size());
  std::ranges::transform(queueings, spans.begin(), &Queueing::span);
  for (const LatchedLayer& layer : find_latches(view, process, spans))
    judge_layer(view, layer.buffers, queueings);
  judge_frames_without_buffer(frames, queueings);
}

}  // namespace frameowl
