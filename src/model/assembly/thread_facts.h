#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "base/huge_pages.h"
#include "model/assembly/events.h"

namespace frameowl {

// Collects facts about threads. Every batch says again what its threads are called and whose they are, so
// only the first and the last mention of such a fact are kept, unless the tid changed hands between them.
class ThreadFacts {
 public:
  void add(const ThreadFact& fact) { extend(facts_) = fact; }

  // `slot` is a small number that stands for the tid.
  void add_repeated(std::size_t slot, const ThreadFact& fact, Nanos last_seen) {
    History& history = history_of(slot);
    std::size_t& end = history.ends[fact.pid != 0 ? 1 : 0];
    if (end != 0) {
      ThreadFact& first = facts_[end - 2];
      ThreadFact& last = facts_[end - 1];
      if (first.name == fact.name && first.pid == fact.pid && first.self_reported == fact.self_reported &&
          std::min(first.time, fact.time) > history.changed_hands) {
        first.time = std::min(first.time, fact.time);
        last.time = std::max(last.time, last_seen);
        return;
      }
    }
    add(fact);
    add({last_seen, fact.tid, fact.pid, fact.name, fact.self_reported});
    end = facts_.size();
  }

  void note_birth_or_end(std::size_t slot, Nanos time) {
    History& history = history_of(slot);
    history.changed_hands = std::max(history.changed_hands, time);
  }

  std::vector<ThreadFact> take() { return std::move(facts_); }

 private:
  struct History {
    // Where the latest pair of facts ends, for the name and for the pid; or 0.
    std::array<std::size_t, 2> ends = {};
    Nanos changed_hands = -1;
  };

  History& history_of(std::size_t slot) {
    if (slot >= histories_.size()) histories_.resize(slot + 1);
    return histories_[slot];
  }

  std::vector<ThreadFact> facts_;
  std::vector<History> histories_;
};

}  // namespace frameowl
