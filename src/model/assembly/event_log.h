#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "base/units.h"
#include "model/assembly/sort_by_time.h"
#include "os/pages.h"

namespace frameowl {

// Holds sorted runs of events at about half their size, then hands out all events once, in time order.
// An Event is its time and two words, of which the first seldom changes within a run.
template <class Event>
class EventLog {
 public:
  // Among events with equal times, those of a lower `lane` come first, then those appended earlier.
  // What is kept of each event is what `translate` makes of it, which has the same time.
  template <class Translate = std::identity>
  void append(std::span<const Event> events, std::uint32_t lane, const Translate& translate = {}) {
    while (!events.empty()) {
      if (room_.size() < kLeastRoom) take_block();
      events = events.subspan(
          append_run(events.first(std::min(events.size(), room_.size() / 2)), lane, translate));
    }
  }

  // Sorts a stretch of time that fits the cache, then the next. Memory is given back as it is used up.
  template <class Visit>
  void drain(Visit&& visit) {
    block_.reset();
    std::ranges::sort(runs_, std::greater(), &SortedPart::time);
    std::vector<SortedPart> open;
    std::vector<Event> stretch;
    const auto time_of = [](const Event& event) { return event.time; };
    RunSorter<Event, decltype(time_of)> sorter(time_of);
    while (!runs_.empty()) {
      open_more(open);
      const Nanos until = runs_.empty() ? kMaxTime + 1 : runs_.back().time;
      std::size_t count = 0;
      for (SortedPart& run : open) {
        stretch.resize(std::max<std::size_t>(stretch.size(), count + (run.end - run.next)));
        count += unpack(run, until, stretch.data() + count);
      }
      std::erase_if(open, [](const SortedPart& run) { return run.next == run.end; });
      const std::span<Event> events(stretch.data(), count);
      sorter.sort(events);
      for (const Event& event : events) visit(event);
    }
  }

 private:
  struct Words {
    Nanos time;
    std::uint32_t steady;
    std::uint32_t varying;
  };
  // An event's varying word, or a new steady word for the events that follow.
  struct Record {
    // Nanoseconds since the event before, or kSteady.
    std::uint32_t step;
    std::uint32_t word;
  };
  struct SortedPart {
    // These two are as they stand before `next`.
    Nanos time;
    std::uint32_t steady;
    const Record* next;
    const Record* end;
    // The lane, then the run's index.
    std::uint64_t rank;
    std::shared_ptr<void> block;
  };
  static constexpr std::uint32_t kSteady = 1U << 31;
  static constexpr std::size_t kLeastRoom = 256;
  static constexpr std::size_t kStretchRecords = 4096;

  void take_block() {
    block_ = {map_pages(kHugePageBytes), [](void* block) { unmap_pages(block, kHugePageBytes); }};
    // A small trace would not fill a huge page.
    if (!runs_.empty()) prefer_huge_pages(block_.get(), kHugePageBytes);
    room_ = {static_cast<Record*>(block_.get()), kHugePageBytes / sizeof(Record)};
  }

  // Stops at a pause that is too long for a step, and returns how many events it took.
  template <class Translate>
  std::size_t append_run(std::span<const Event> events, std::uint32_t lane, const Translate& translate) {
    Words last = {events[0].time};
    Record* next = room_.data();
    std::size_t count = 0;
    for (; count < events.size() && events[count].time - last.time < kSteady; ++count) {
      const auto words = std::bit_cast<Words>(translate(events[count]));
      *next = {kSteady, words.steady};
      next += words.steady != last.steady ? 1 : 0;
      *next++ = {static_cast<std::uint32_t>(words.time - last.time), words.varying};
      last = words;
    }
    runs_.push_back(
        {events[0].time, 0, room_.data(), next, std::uint64_t{lane} << 40 | runs_.size(), block_});
    room_ = room_.subspan(next - room_.data());
    return count;
  }

  // Where very many runs overlap, stretches grow, so that visiting the open runs never dominates.
  void open_more(std::vector<SortedPart>& open) {
    const std::size_t wanted = std::max(kStretchRecords, open.size());
    for (std::size_t opened = 0; opened < wanted && !runs_.empty(); runs_.pop_back()) {
      opened += runs_.back().end - runs_.back().next;
      open.push_back(std::move(runs_.back()));
    }
    std::ranges::sort(open, {}, &SortedPart::rank);
  }

  // Moves the run's events before `until` to `events`, and returns their count.
  static std::size_t unpack(SortedPart& run, Nanos until, Event* events) {
    Words words = {run.time, run.steady};
    const Record* next = run.next;
    std::size_t count = 0;
    for (; next != run.end && words.time + (next->step & ~kSteady) < until; ++next) {
      const bool is_event = next->step != kSteady;
      words = {words.time + (next->step & ~kSteady), is_event ? words.steady : next->word, next->word};
      events[count] = std::bit_cast<Event>(words);
      count += is_event ? 1 : 0;
    }
    run.time = words.time;
    run.steady = words.steady;
    run.next = next;
    return count;
  }

  std::vector<SortedPart> runs_;
  std::shared_ptr<void> block_;
  std::span<Record> room_;
};

}  // namespace frameowl
