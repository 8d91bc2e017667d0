#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "base/page_block.h"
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
        block_ = map_page_block(/*huge=*/!runs_.empty());
        room_ = {static_cast<Event*>(block_.get()), kPageBlockSize / sizeof(Event)};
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
    std::vector<Cursor> active;  // A heap, with the earliest on top.
    while (!runs_.empty() || !active.empty()) {
      if (!runs_.empty() && (active.empty() || later(active.front(), runs_.back()))) {
        active.push_back(runs_.back());
        runs_.pop_back();
        std::push_heap(active.begin(), active.end(), later);
      }
      Cursor run = active.front();
      visit(*run.next++);
      if (run.next != run.end) {
        run.time = run.next->time;
        sink_from_top(run, active);
      } else {
        blocks_[run.rank & kIndexMask].reset();
        std::pop_heap(active.begin(), active.end(), later);
        active.pop_back();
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
  static constexpr std::uint64_t kIndexMask = (std::uint64_t{1} << 40) - 1;
  static constexpr auto later = [](const Cursor& a, const Cursor& b) {
    return a.time != b.time ? a.time > b.time : a.rank > b.rank;
  };

  // Replaces the heap's top in one pass, where popping and pushing would take two.
  static void sink_from_top(const Cursor& run, std::vector<Cursor>& heap) {
    std::size_t at = 0;
    for (std::size_t child = 1; child < heap.size(); child = 2 * at + 1) {
      if (child + 1 < heap.size()) child += later(heap[child], heap[child + 1]) ? 1 : 0;
      if (!later(run, heap[child])) break;
      heap[at] = heap[child];
      at = child;
    }
    heap[at] = run;
  }

  std::vector<Cursor> runs_;
  // Each run keeps its block alive.
  std::vector<std::shared_ptr<void>> blocks_;
  std::shared_ptr<void> block_;
  std::span<Event> room_;
};

}  // namespace frameowl
