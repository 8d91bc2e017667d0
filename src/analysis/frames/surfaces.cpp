#include "analysis/frames/surfaces.h"

#include <algorithm>
#include <map>

#include "analysis/frames/latches.h"

namespace frameowl {
namespace {

constexpr std::size_t kMostSurfacesOfThread = 4;

// For each swap of a thread, a number that those of one surface share. Empty if it seems to have only one.
using Turns = std::vector<std::uint32_t>;

// That of the last of the app's own slices at the top before each swap, or around it.
Turns turns_by_slices(const TraceView& view, const Thread& thread, const std::vector<SliceId>& swaps) {
  Turns labels(swaps.size());
  std::map<std::uint32_t, std::size_t> counts;
  std::size_t changes = 0;
  for (std::size_t at = 0; at < swaps.size(); ++at) {
    for (SliceId id = at > 0 ? swaps[at - 1] + 1 : 0; id < swaps[at]; ++id) {
      const Slice& slice = thread.slices[id];
      const bool is_at_top =
          slice.parent == kNone || (at > 0 && slice.parent < swaps[at - 1]) ||
          (at + 1 < swaps.size() && thread.slices[slice.parent].end > thread.slices[swaps[at + 1]].start);
      if (is_at_top && view.names[slice].is_own) labels[at] = view.names[slice].label;
    }
    ++counts[labels[at]];
    changes += at > 0 && labels[at] != labels[at - 1] ? 1 : 0;
  }
  const auto common = static_cast<std::size_t>(
      std::ranges::count_if(counts, [&](const auto& one) { return 5 * one.second >= swaps.size(); }));
  return common >= 2 && 10 * changes >= 8 * swaps.size() ? labels : Turns();
}

// Swaps that come within half a vsync cannot both be shown on one surface, so each has its place in the
// burst.
Turns turns_by_bursts(const std::vector<Nanos>& ends, Nanos period) {
  Turns places(ends.size());
  std::map<std::size_t, std::size_t> by_size;
  for (std::size_t at = 1; at < ends.size(); ++at) {
    if (ends[at] - ends[at - 1] < period / 2) {
      places[at] = places[at - 1] + 1;
    } else {
      ++by_size[places[at - 1] + 1];
    }
  }
  for (const auto& [size, bursts] : by_size) {
    if (size >= 2 && size <= kMostSurfacesOfThread && 10 * size * (bursts + 1) >= 9 * ends.size())
      return places;
  }
  return {};
}

// Only a rhythm that one surface would not have is a reason to look.
Turns turns_of(const TraceView& view, ThreadId id) {
  const Thread& thread = view.trace.threads[id];
  const std::vector<SliceId>& swaps = view.landmarks(id).swaps;
  std::vector<Nanos> ends(swaps.size());
  std::ranges::transform(swaps, ends.begin(), [&](SliceId swap) { return thread.slices[swap].end; });
  const Nanos period = view.vsync.period_at(ends[ends.size() / 2]).value_or(kSecond / 120);
  std::size_t lopsided = 0;
  std::size_t too_fast = 0;
  for (std::size_t at = 2; at < ends.size(); ++at) {
    const Nanos first = ends[at - 1] - ends[at - 2];
    const Nanos second = ends[at] - ends[at - 1];
    lopsided += std::min(first, second) < std::max(first, second) / 2 ? 1 : 0;
    too_fast += first + second < period * 7 / 4 ? 1 : 0;
  }
  if (5 * std::max(lopsided, too_fast) < 2 * ends.size()) return {};
  const Turns turns = turns_by_slices(view, thread, swaps);
  return turns.empty() && 5 * lopsided >= 2 * ends.size() ? turns_by_bursts(ends, period) : turns;
}

class SurfaceSorter {
 public:
  SurfaceSorter(const TraceView& view, std::span<const ThreadId> threads) {
    for (const ThreadId thread : threads) {
      const Turns turns = turns_of(view, thread);
      const std::vector<SliceId>& slices = view.landmarks(thread).swaps;
      for (std::size_t at = 0; at < slices.size(); ++at) {
        const Swap swap = {thread, slices[at], view.trace.threads[thread].slices[slices[at]].interval()};
        swaps_.push_back({swap, turns.empty() ? 0 : turns[at]});
      }
    }
    std::ranges::stable_sort(swaps_, {}, [](const Placed& one) { return one.swap.span.start; });
    std::vector<Interval> queueings(swaps_.size());
    std::ranges::transform(swaps_, queueings.begin(), [](const Placed& one) { return one.swap.span; });
    for (const LatchedLayer& layer : find_latches(view, view.trace.threads[threads[0]].process, queueings))
      take(layer);
  }

  std::vector<std::vector<Swap>> sorted() {
    // A swap that no count shows is for the same surface as the last of its thread and turn, or else the
    // next.
    std::map<std::pair<ThreadId, std::uint32_t>, const Placed*> latest;
    for (const Placed& one : swaps_) {
      if (one.surface != kNone) latest.try_emplace({one.swap.thread, one.turn}, &one);
    }
    for (Placed& one : swaps_) {
      const Placed*& last = latest[{one.swap.thread, one.turn}];
      if (one.surface == kNone) {
        one.surface = last != nullptr ? last->surface : new_surface();
        one.swap.layer = last != nullptr ? last->swap.layer : 0;
      }
      last = &one;
    }
    std::vector<std::vector<Swap>> surfaces(lives_.size());
    for (const Placed& one : swaps_) surfaces[one.surface].push_back(one.swap);
    return surfaces;
  }

 private:
  struct Placed {
    Swap swap;
    std::uint32_t turn = 0;
    std::uint32_t surface = kNone;
  };
  struct Life {
    ThreadId thread = kNone;
    std::vector<Interval> layers;
  };

  std::uint32_t new_surface() {
    lives_.emplace_back();
    return lives_.size() - 1;
  }

  // A surface that is made anew, as when the phone is turned, gets another layer and goes on.
  std::uint32_t surface_for(ThreadId thread, Interval life) {
    const auto goes_on = [&](const Life& other) {
      return other.thread == thread &&
             std::ranges::none_of(other.layers, [&](Interval span) { return span.overlaps(life); });
    };
    const auto found = std::ranges::find_if(lives_, goes_on);
    const auto surface =
        found != lives_.end() ? static_cast<std::uint32_t>(found - lives_.begin()) : new_surface();
    lives_[surface].thread = thread;
    lives_[surface].layers.push_back(life);
    return surface;
  }

  void take(const LatchedLayer& layer) {
    std::vector<std::size_t> free;
    for (std::size_t at = 0; at < layer.buffers.size(); ++at) {
      const std::uint32_t swap = layer.buffers[at].queueing;
      if (swap != kNone && swaps_[swap].surface == kNone) free.push_back(at);
    }
    // Else it is another's layer, which only changes in step with one of ours.
    if (free.empty() || 2 * free.size() < layer.buffers.size()) return;
    const Swap& first = swaps_[layer.buffers[free.front()].queueing].swap;
    const std::uint32_t surface = surface_for(
        first.thread, {first.span.start, swaps_[layer.buffers[free.back()].queueing].swap.span.end});
    for (const std::size_t at : free) {
      Placed& placed = swaps_[layer.buffers[at].queueing];
      placed.surface = surface;
      placed.swap.layer = layer.name;
      if (at > 0) placed.swap.latches = Interval{layer.buffers[at - 1].time, layer.buffers[at].time};
    }
  }

  std::vector<Placed> swaps_;
  // By surface.
  std::vector<Life> lives_;
};

}  // namespace

std::vector<std::vector<Swap>> swaps_by_surface(const TraceView& view, std::span<const ThreadId> threads) {
  return threads.empty() ? std::vector<std::vector<Swap>>() : SurfaceSorter(view, threads).sorted();
}

}  // namespace frameowl
