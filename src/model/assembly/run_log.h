#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "base/huge_pages.h"
#include "base/units.h"

namespace frameowl {

// Holds sorted runs of events, then hands out all events once, in time order. Only the few runs that
// overlap are merged at any moment, and memory is given back as they are used up.
template <class Event>
class RunLog {
 public:
  void append(std::span<const Event> events, std::uint32_t lane) {
    while (!events.empty()) {
      if (room_.empty()) {
        block_ = {map_huge_pages(kHugePageBytes), [](void* block) { unmap_pages(block, kHugePageBytes); }};
        room_ = {static_cast<Event*>(block_.get()), kHugePageBytes / sizeof(Event)};
      }
      const std::size_t count = std::min(events.size(), room_.size());
      std::uninitialized_copy_n(events.data(), count, room_.data());
      runs_.push_back(
          {events[0].time, std::uint64_t{lane} << 40 | runs_.size(), room_.data(), room_.data() + count});
      blocks_.push_back(block_);
      events = events.subspan(count);
      room_ = room_.subspan(count);
    }
  }

  template <class Visit>
  void drain(Visit&& visit) {
    block_.reset();
    std::sort(runs_.begin(), runs_.end(), later);
    // Few enough to scan without a branch: as a rule, one for each CPU. Sorted by rank, for ties.
    std::vector<Cursor> active;
    while (!runs_.empty() || !active.empty()) {
      if (active.size() > kMostActiveRuns) merge_into_one(active);
      const auto [first, limit] = earliest_of(active);
      if (!runs_.empty() && (active.empty() || runs_.back().time <= active[first].time)) {
        active.insert(std::ranges::upper_bound(active, runs_.back().rank, {}, &Cursor::rank), runs_.back());
        runs_.pop_back();
        if (!runs_.empty()) prefetch_start(runs_.back());
        continue;
      }
      Cursor& run = active[first];
      const Nanos until = runs_.empty() ? limit : std::min(limit, runs_.back().time);
      const Event* next = run.next;
      do {
        __builtin_prefetch(next + std::min<std::ptrdiff_t>(8, run.end - next));
        visit(*next++);
      } while (next != run.end && next->time < until);
      if (next != run.end) {
        run.next = next;
        run.time = next->time;
      } else {
        blocks_[run.rank & kIndexMask].reset();
        active.erase(active.begin() + first);
      }
    }
  }

 private:
  struct Cursor {
    Nanos time;
    // The lane, then the run's index.
    std::uint64_t rank;
    const Event* next;
    const Event* end;
  };
  static constexpr std::size_t kMostActiveRuns = 64;
  static constexpr std::uint64_t kIndexMask = (std::uint64_t{1} << 40) - 1;
  static constexpr auto later = [](const Cursor& a, const Cursor& b) {
    return a.time != b.time ? a.time > b.time : a.rank > b.rank;
  };

  static void prefetch_start(const Cursor& run) {
    for (std::ptrdiff_t ahead = 0; ahead < std::min<std::ptrdiff_t>(12, run.end - run.next); ahead += 4)
      __builtin_prefetch(run.next + ahead);
  }

  // Which run is next, and when the one after it is.
  static std::pair<std::size_t, Nanos> earliest_of(const std::vector<Cursor>& runs) {
    std::size_t first = 0;
    Nanos earliest = kMaxTime + 1;
    Nanos second = earliest;
    for (std::size_t i = 0; i < runs.size(); ++i) {
      const Nanos time = runs[i].time;
      second = std::min(second, std::max(earliest, time));
      first += (i - first) * static_cast<std::size_t>(time < earliest);
      earliest = std::min(earliest, time);
    }
    return {first, second};
  }

  // For the odd trace in which so many runs overlap that scanning them would be slow: sorts all that is left.
  void merge_into_one(std::vector<Cursor>& active) {
    active.insert(active.end(), runs_.begin(), runs_.end());
    runs_.clear();
    std::ranges::sort(active, {}, &Cursor::rank);
    for (const Cursor& run : active) merged_.insert(merged_.end(), run.next, run.end);
    std::ranges::stable_sort(merged_, {}, &Event::time);
    active = {{merged_.front().time, 0, merged_.data(), merged_.data() + merged_.size()}};
  }

  std::vector<Event> merged_;
  std::vector<Cursor> runs_;
  // Each run keeps its block alive.
  std::vector<std::shared_ptr<void>> blocks_;
  std::shared_ptr<void> block_;
  std::span<Event> room_;
};

}  // namespace frameowl
