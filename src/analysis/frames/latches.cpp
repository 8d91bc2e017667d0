#include "analysis/frames/latches.h"

#include <algorithm>
#include <deque>
#include <map>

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

struct Latched {
  // Null for a buffer that is none of the frames.
  Frame* frame;
  Nanos time;
};

const Work& drawing_of(const Frame& frame) { return frame.render ? *frame.render : *frame.ui; }

// The outermost queueBuffer slices of the frames, by start.
std::vector<Queueing> find_queueings(const TraceView& view, std::span<Frame> frames) {
  std::vector<Queueing> found;
  for (Frame& frame : frames) {
    if (frame.source == FrameSource::kTimeline) continue;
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
                                  std::span<const Queueing> queueings) {
  // From Android 12 the buffer travels in a transaction that the app does not wait for.
  const Nanos travel = view.trace.strings[count.name].starts_with("BufferTX") ? 3 * kMillisecond : 0;
  std::vector<Latched> latched;
  std::deque<Frame*> queue;
  std::size_t rises = 0;
  std::size_t strays = 0;
  for (const CounterSample& sample : count.samples) {
    if (sample.value < 0 || sample.value > kLongestQueue) return {};
    const auto size = static_cast<std::size_t>(sample.value);
    for (; queue.size() > size; queue.pop_front()) latched.push_back({queue.front(), sample.time});
    if (queue.size() == size) continue;
    const auto after = std::ranges::upper_bound(queueings, sample.time, {},
                                                [](const Queueing& one) { return one.span.start; });
    const bool is_ours = after != queueings.begin() && sample.time <= std::prev(after)->span.end + travel;
    queue.resize(size);
    if (is_ours) queue.back() = std::prev(after)->frame;
    ++rises;
    strays += is_ours ? 0 : 1;
    if (strays > kFewestBuffers + rises / 5) return {};
  }
  return rises - strays >= kFewestBuffers && strays * 5 <= rises ? latched : std::vector<Latched>();
}

// The first vsync at which the screen should have taken the frame and took nothing of its layer.
std::optional<Nanos> missed_vsync(const Latched& now, const Latched* before, Nanos period) {
  const Frame& frame = *now.frame;
  // A game has its own pace. An app that was drawing at each vsync was due at the next, whatever its budget.
  const bool is_swap = frame.source == FrameSource::kSwap;
  const Nanos pace = is_swap ? std::max(period, *frame.deadline - *frame.due - period / 2) : period;
  const bool follows = before != nullptr && (is_swap || (before->frame != nullptr && before->frame->due &&
                                                         *frame.due - *before->frame->due < period * 3 / 2));
  Nanos earliest = follows ? 0 : *frame.deadline - kMillisecond;
  if (before != nullptr) earliest = std::max(earliest, before->time + pace - period / 2);
  const Nanos missed = (now.time - earliest) / period;
  return missed > 0 ? std::optional(now.time - missed * period) : std::nullopt;
}

void judge_layer(const TraceView& view, std::span<const Latched> layer) {
  for (std::size_t at = 0; at < layer.size(); ++at) {
    if (layer[at].frame == nullptr) continue;
    Frame& frame = *layer[at].frame;
    const Latched* const before = at > 0 ? &layer[at - 1] : nullptr;
    const std::optional<Nanos> period = view.vsync.period_at(layer[at].time);
    const bool is_settled = frame.verdict == Verdict::kUnknown || frame.latch;
    if (is_settled || !period || (before == nullptr && frame.source == FrameSource::kSwap) ||
        view.has_hole(
            {std::min(frame.span.start, before != nullptr ? before->time : kMaxTime), layer[at].time}))
      continue;
    frame.latch = layer[at].time;
    const std::optional<Nanos> missed = missed_vsync(layer[at], before, *period);
    if (missed || frame.verdict == Verdict::kLate) frame.verdict = missed ? Verdict::kLate : Verdict::kOnTime;
    const bool was_ready =
        missed && frame.span.end < *missed - (is_gpu_busy(view, frame.process, *missed) ? 0 : kMillisecond);
    frame.blame = missed && !was_ready ? Blame::kApp : Blame::kNobody;
    if (was_ready) frame.passed_over = {*missed, layer[at].time};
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

void judge_by_latches(const TraceView& view, std::span<Frame> frames) {
  const Run& run = view.trace;
  if (frames.empty()) return;
  const auto may_count_buffers = [&](const Counter& counter) {
    return counter.kind == CounterKind::kApp && counter.owner != run.processes[frames[0].process].pid &&
           counter.samples.size() >= 2 * kFewestBuffers &&
           run.strings[counter.name].find("VSYNC") == std::string_view::npos;
  };
  if (std::ranges::none_of(run.counters, may_count_buffers)) return;
  const std::vector<Queueing> queueings = find_queueings(view, frames);
  if (queueings.size() < kFewestBuffers) return;
  std::vector<std::vector<Latched>> layers;
  for (const Counter& counter : run.counters) {
    if (may_count_buffers(counter)) layers.push_back(follow_count(view, counter, queueings));
  }
  // Of a frame's layers, the one that changes most often is the one whose pace shows.
  std::ranges::stable_sort(layers, std::greater(),
                           [](const std::vector<Latched>& layer) { return layer.size(); });
  for (const std::vector<Latched>& layer : layers) judge_layer(view, layer);
  judge_frames_without_buffer(frames, queueings);
}

}  // namespace frameowl
