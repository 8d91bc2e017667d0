#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <cstdint>
#include <vector>

#include "model/assembly/events.h"
#include "model/run.h"

namespace frameowl {

// Decides which thread and process a tid or pid means at a given time, as the kernel reuses both.
// A tid has one slot, and a slot has one thread for each life. First note all events, then settle().
class ThreadTable {
 public:
  using SlotId = std::uint32_t;
  // Tid 0 is every CPU's idle task, and no thread.
  static constexpr SlotId kIdleSlot = 0;

  struct Sizes {
    std::uint32_t slices = 0;
    std::uint32_t states = 0;
  };
  struct Slot {
    std::int64_t tid = 0;
    Nanos first_seen = kMaxTime;
    Nanos last_seen = 0;
    // Upper bounds, so that columns are allocated once.
    Sizes sizes;
  };

  explicit ThreadTable(Run& trace);

  SlotId slot_of(std::int64_t tid) {
    const bool is_small = static_cast<std::uint64_t>(tid) < small_tid_slots_.size();
    return is_small && (small_tid_slots_[tid] != 0 || tid == 0) ? small_tid_slots_[tid] : look_up(tid);
  }

  Slot& note_event(SlotId id, Nanos time) {
    Slot& slot = slots_[id];
    slot.first_seen = std::min(slot.first_seen, time);
    slot.last_seen = std::max(slot.last_seen, time);
    return slot;
  }

  // Makes the trace's threads and processes. `tasks` is sorted by time.
  void settle(const std::vector<TaskEvent>& tasks, const std::vector<ThreadFact>& thread_facts,
              const std::vector<ProcessFact>& process_facts);

  // For slots that existed at settle(). Changes nothing, so any thread may call it.
  ThreadId thread_in(SlotId id, Nanos time) const {
    const Lives lives = lives_[id];
    return lives.count == 1 ? lives.first : life_at(lives, time);
  }

  // How much room a thread's columns need: all of it, or a guess if its tid has several lives.
  Sizes sizes_of(ThreadId thread) const { return sizes_[thread]; }

  // These add a thread or process that nothing else has mentioned. Tid and pid 0 give kNone.
  ThreadId thread_at(std::int64_t tid, Nanos time);
  ProcessId process_at(std::int64_t pid, Nanos time);

 private:
  friend class ThreadCursor;

  // A slot's threads are neighbours in Run::threads, oldest first.
  struct Lives {
    ThreadId first;
    std::uint32_t count;
  };

  SlotId look_up(std::int64_t tid);
  ThreadId life_at(Lives lives, Nanos time) const;
  void add_lives(const Slot& slot, const std::vector<Nanos>& rebirths);
  void split_lives(const std::vector<TaskEvent>& tasks);
  void apply(const std::vector<ThreadFact>& facts);
  void apply(const std::vector<ProcessFact>& facts);

  Run& trace_;
  boost::unordered_flat_map<std::int64_t, SlotId> slot_ids_;
  // A shortcut past that map for Android's tids, which end at 32768.
  std::vector<SlotId> small_tid_slots_ = std::vector<SlotId>(std::size_t{1} << 15);
  std::vector<Slot> slots_;
  std::vector<Lives> lives_;
  // By ThreadId.
  std::vector<Nanos> births_;
  std::vector<Sizes> sizes_;
};

// ThreadTable::thread_in() without its search, for times that never go back.
class ThreadCursor {
 public:
  explicit ThreadCursor(const ThreadTable& table) : table_(table), current_(table.lives_.size()) {}

  ThreadId thread_in(ThreadTable::SlotId slot, Nanos time) {
    if (time >= current_[slot].until) move_on(slot, time);
    return current_[slot].thread;
  }

 private:
  struct Life {
    Nanos until = 0;
    ThreadId thread = kNone;
  };

  [[gnu::noinline]] void move_on(ThreadTable::SlotId slot, Nanos time);

  const ThreadTable& table_;
  std::vector<Life> current_;
};

}  // namespace frameowl
