#include <algorithm>

#include "output/html/clocks.h"
#include "output/html/counter_rows.h"
#include "output/html/excerpt.h"

namespace frameowl::html {
namespace {

class SliceCutter {
 public:
  SliceCutter(const Thread& thread, Interval window, Nanos pixel)
      : thread_(thread), slices_(thread.slices), window_(window), pixel_(pixel) {}

  std::vector<Excerpt::Box> cut() && {
    cut_siblings(0, slices_.size(), 0);
    return std::move(boxes_);
  }

 private:
  // From `first` up to `end` are the children of one slice, or the outermost ones, with all inside them.
  void cut_siblings(SliceId first, SliceId end, std::uint32_t depth) {
    SliceId next = first;
    if (const SliceId inside = first_from(window_.start, first, end); inside > first) {
      const SliceId before = outermost(inside - 1, first);
      next = slices_[before].end > window_.start ? before : after(before, end);
    }
    bool last_is_fold = false;
    while (next < end && slices_[next].start < window_.end) {
      const SliceId slice = next;
      const bool keep = is_long(slice) && depth < Excerpt::kMaxDepth;
      next = keep ? after(slice, end) : end_of_fold(slice, end);
      const Interval span{slices_[slice].start, slices_[outermost(next - 1, slice)].end};
      if (keep) {
        boxes_.push_back({span, depth, slices_[slice].name});
        cut_siblings(slice + 1, next, depth + 1);
      } else if (last_is_fold && span.start - boxes_.back().span.end < pixel_) {
        boxes_.back().span.end = span.end;
        boxes_.back().count += next - slice;
      } else {
        boxes_.push_back({span, depth, slices_[slice].name, next - slice});
      }
      last_is_fold = !keep;
    }
  }

  // Of the siblings that start within a pixel of `first`, only the last can be long.
  SliceId end_of_fold(SliceId first, SliceId end) const {
    const SliceId last = outermost(first_from(slices_[first].start + pixel_, first + 1, end) - 1, first);
    return last != first && is_long(last) ? last : after(last, end);
  }

  bool is_long(SliceId slice) const { return slices_[slice].end >= slices_[slice].start + pixel_; }

  SliceId first_from(Nanos time, SliceId first, SliceId end) const {
    return std::clamp(thread_.first_slice_from(time), first, end);
  }

  // Its ancestor, or itself, among the siblings that begin with `first`.
  SliceId outermost(SliceId slice, SliceId first) const {
    while (slices_[slice].parent != kNone && slices_[slice].parent >= first) slice = slices_[slice].parent;
    return slice;
  }

  // Its next sibling. A slice without length can lie at its parent's very end.
  SliceId after(SliceId slice, SliceId end) const {
    SliceId next = first_from(slices_[slice].end, slice + 1, end);
    while (next < end && slices_[next].parent != kNone && slices_[next].parent >= slice) ++next;
    return next;
  }

  const Thread& thread_;
  const Column<Slice>& slices_;
  Interval window_;
  Nanos pixel_;
  std::vector<Excerpt::Box> boxes_;
};

std::vector<Excerpt::State> cut_states(const Thread& thread, Interval window, Nanos pixel, Nanos sched_end) {
  const std::span<const StateChange> changes = thread.states_from(window.start);
  const auto end_of = [&](std::size_t i) {
    return i + 1 < changes.size() ? changes[i + 1].start : sched_end;
  };
  const auto is_long = [&](std::size_t i) { return end_of(i) - changes[i].start >= pixel; };
  std::vector<Excerpt::State> states;
  bool last_is_fold = false;
  for (std::size_t first = 0, next = 0; first < changes.size() && changes[first].start < window.end;
       first = next) {
    const StateChange& change = changes[first];
    next = std::ranges::lower_bound(changes, change.start + pixel, {}, &StateChange::start) - changes.begin();
    if (next > first + 1 && is_long(next - 1)) --next;
    const Excerpt::State state{change, end_of(next - 1), static_cast<std::uint32_t>(next - first)};
    const bool known = change.state != ThreadState::kUnknown && change.state != ThreadState::kDead;
    if ((!known && state.count == 1) || state.end <= std::max(window.start, change.start)) continue;
    if (!is_long(first) && last_is_fold && states.back().end == change.start) {
      states.back().end = state.end;
      states.back().count += state.count;
    } else {
      states.push_back(state);
    }
    last_is_fold = !is_long(first);
  }
  return states;
}

}  // namespace

Excerpt cut_window(const Run& trace, Interval window, const std::vector<ThreadId>& threads,
                   std::size_t pixels) {
  const Nanos pixel = std::max<Nanos>(1, window.length() / static_cast<Nanos>(pixels));
  Excerpt excerpt{.window = window};
  const auto is_fold = [](const auto& part) { return part.count > 1; };
  for (const ThreadId id : threads) {
    const Thread& thread = trace.threads[id];
    Excerpt::Track track{id, SliceCutter(thread, window, pixel).cut(),
                         cut_states(thread, window, pixel, trace.sched_span.end)};
    if (std::ranges::any_of(track.boxes, is_fold) || std::ranges::any_of(track.states, is_fold)) {
      excerpt.folded_up_to = pixel;
    }
    excerpt.tracks.push_back(std::move(track));
  }
  // All of them, so that rows do not come and go as the window moves.
  std::set<std::uint16_t> cpus;
  for (const Counter& counter : trace.counters) {
    if (counter.kind == CounterKind::kCpuFrequency) cpus.insert(static_cast<std::uint16_t>(counter.owner));
  }
  excerpt.clocks = cut_clocks(trace, cpus, window, pixel);
  add_counter_rows(trace, pixel, excerpt);
  return excerpt;
}

}  // namespace frameowl::html
