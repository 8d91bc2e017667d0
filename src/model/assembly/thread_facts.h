#pragma once

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "model/assembly/events.h"
#include "os/pages.h"

namespace frameowl {

// Collects facts about threads. Every batch says again what its threads are called and whose they are, so
// only the first and the last mention of such a fact are kept, unless the tid changed hands between them.
class ThreadFacts {
 public:
  void add(const ThreadFact& fact) { extend(facts_) = fact; }

  // `slot` is a small number that stands for the tid.
  void add(std::size_t slot, const RepeatedFact& next) {
    History& history = history_of(slot);
    RepeatedFact& latest = history.latest[next.fact.pid != 0 ? 1 : 0];
    const Nanos first_seen = std::min(latest.fact.time, next.fact.time);
    if (latest.fact.says_same_as(next.fact) && first_seen > history.changed_hands) {
      latest.fact.time = first_seen;
      latest.last_seen = std::max(latest.last_seen, next.last_seen);
    } else {
      close(std::exchange(latest, next));
    }
  }

  void note_birth_or_end(std::size_t slot, Nanos time) {
    History& history = history_of(slot);
    history.changed_hands = std::max(history.changed_hands, time);
  }

  std::vector<ThreadFact> take() {
    for (const History& history : std::exchange(histories_, {})) {
      for (const RepeatedFact& latest : history.latest) close(latest);
    }
    return std::move(facts_);
  }

 private:
  struct History {
    // About its name, and about its process.
    std::array<RepeatedFact, 2> latest = {};
    Nanos changed_hands = -1;
  };

  History& history_of(std::size_t slot) {
    if (slot >= histories_.size()) histories_.resize(slot + 1);
    return histories_[slot];
  }

  void close(RepeatedFact repeated) {
    if (repeated.fact.tid == 0) return;
    add(repeated.fact);
    if (std::exchange(repeated.fact.time, repeated.last_seen) != repeated.last_seen) add(repeated.fact);
  }

  std::vector<ThreadFact> facts_;
  std::vector<History> histories_;
};

}  // namespace frameowl
