#include "output/html/excerpt.h"

#include <algorithm>
#include <functional>
#include <set>

#include "output/html/clocks.h"
#include "output/html/counter_rows.h"

namespace frameowl::html {
namespace {

constexpr Nanos kFoldNothing = -1;
// Of one counter, which must not take the room of the slices.
constexpr Nanos kMostLevels = 200;

// Parents come before their children.
std::vector<SliceId> slices_in(const Thread& thread, Interval window) {
  std::vector<SliceId> ids;
  for (SliceId id = thread.slice_at(window.start); id != kNone; id = thread.slices[id].parent) {
    ids.push_back(id);
  }
  std::ranges::reverse(ids);
  const SliceId end = thread.first_slice_from(window.end);
  for (SliceId id = thread.first_slice_from(window.start + 1); id < end; ++id) ids.push_back(id);
  return ids;
}

std::vector<Excerpt::State> states_in(const Thread& thread, Interval window, Nanos sched_end) {
  std::vector<Excerpt::State> states;
  const auto changes = thread.states_from(window.start);
  for (std::size_t i = 0; i < changes.size() && changes[i].start < window.end; ++i) {
    const Nanos end = i + 1 < changes.size() ? changes[i + 1].start : sched_end;
    const bool known = changes[i].state != ThreadState::kUnknown && changes[i].state != ThreadState::kDead;
    if (known && end > std::max(window.start, changes[i].start)) states.push_back({changes[i], end});
  }
  return states;
}

class Cutter {
 public:
  Cutter(const Run& trace, const ExcerptRequest& request)
      : trace_(trace),
        request_(request),
        grain_(request.window.length() / static_cast<Nanos>(request.detail)) {}

  Excerpt cut() {
    for (const ThreadId id : request_.threads) {
      slices_.push_back(slices_in(trace_.threads[id], request_.window));
      states_.push_back(states_in(trace_.threads[id], request_.window, trace_.sched_span.end));
    }
    too_short_ = longest_to_fold();
    Excerpt excerpt{.window = request_.window, .folded_up_to = std::max<Nanos>(too_short_, 0)};
    for (std::size_t i = 0; i < request_.threads.size(); ++i) {
      const ThreadId id = request_.threads[i];
      excerpt.tracks.push_back({id, fold_slices(id, slices_[i]), fold_states(states_[i])});
    }
    excerpt.clocks = cut_clocks(trace_, cpus_used(), request_.window, grain_);
    add_counter_rows(trace_, std::max(grain_, request_.window.length() / kMostLevels), excerpt);
    return excerpt;
  }

 private:
  Nanos visible(Interval span) const { return span.clipped_to(request_.window).length(); }

  Nanos longest_to_fold() const {
    std::vector<Nanos> lengths;
    for (std::size_t i = 0; i < request_.threads.size(); ++i) {
      const Thread& thread = trace_.threads[request_.threads[i]];
      for (const SliceId id : slices_[i]) lengths.push_back(visible(thread.slices[id].interval()));
      for (const auto& state : states_[i]) lengths.push_back(visible({state.change.start, state.end}));
    }
    if (lengths.size() <= request_.detail) return kFoldNothing;
    const auto first_folded = lengths.begin() + static_cast<std::ptrdiff_t>(request_.detail);
    std::ranges::nth_element(lengths, first_folded, std::greater{});
    return *first_folded;
  }

  bool must_keep(ThreadId thread, Interval span) const {
    return visible(span) > too_short_ || std::ranges::any_of(request_.evidence, [&](const Work& work) {
             return work.thread == thread && span.contains(work.span.start + work.span.length() / 2);
           });
  }

  // No child is longer than its parent, so the slices that are kept still nest.
  std::vector<Excerpt::Box> fold_slices(ThreadId thread, const std::vector<SliceId>& ids) const {
    std::vector<Excerpt::Box> boxes;
    std::vector<SliceId> kept_ancestors;
    bool last_is_fold = false;
    for (const SliceId id : ids) {
      const Slice& slice = trace_.threads[thread].slices[id];
      const auto parent = std::ranges::find(kept_ancestors, slice.parent);
      if (slice.parent != kNone && parent == kept_ancestors.end()) {
        if (last_is_fold) ++boxes.back().count;
        continue;
      }
      kept_ancestors.erase(slice.parent == kNone ? kept_ancestors.begin() : parent + 1, kept_ancestors.end());
      const auto depth = static_cast<std::uint32_t>(kept_ancestors.size());
      const bool keep = depth < Excerpt::kMaxDepth && must_keep(thread, slice.interval());
      if (!keep && last_is_fold && boxes.back().depth == depth &&
          slice.start - boxes.back().span.end <= grain_) {
        boxes.back().span.end = slice.end;
        ++boxes.back().count;
        continue;
      }
      boxes.push_back({slice.interval(), depth, slice.name});
      if (keep) kept_ancestors.push_back(id);
      last_is_fold = !keep;
    }
    return boxes;
  }

  std::vector<Excerpt::State> fold_states(const std::vector<Excerpt::State>& states) const {
    std::vector<Excerpt::State> folded;
    bool last_is_fold = false;
    for (const Excerpt::State& state : states) {
      const bool keep = visible({state.change.start, state.end}) > too_short_;
      if (!keep && last_is_fold && folded.back().end == state.change.start) {
        folded.back().end = state.end;
        ++folded.back().count;
      } else {
        folded.push_back(state);
      }
      last_is_fold = !keep;
    }
    return folded;
  }

  std::set<std::uint16_t> cpus_used() const {
    std::set<std::uint16_t> cpus;
    for (const auto& states : states_) {
      for (const Excerpt::State& state : states) {
        if (state.change.state == ThreadState::kRunning) cpus.insert(state.change.cpu);
      }
    }
    return cpus;
  }

  const Run& trace_;
  const ExcerptRequest& request_;
  // Gaps and steps up to this length are too small to see.
  Nanos grain_;
  Nanos too_short_ = kFoldNothing;
  // Both by the thread's place in the request.
  std::vector<std::vector<SliceId>> slices_;
  std::vector<std::vector<Excerpt::State>> states_;
};

}  // namespace

Excerpt cut_excerpt(const Run& trace, const ExcerptRequest& request) { return Cutter(trace, request).cut(); }

}  // namespace frameowl::html
