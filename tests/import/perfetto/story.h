#pragma once

#include <array>
#include <cstdint>
#include <map>

#include "tests/import/perfetto/support.h"

namespace frameowl::perfetto::writer {

// Turns any list of moves into a history that a kernel could have recorded, writes it, and keeps its own
// account of what a reader must find.
class Story {
 public:
  // What happens, on which CPU, and to whom or how.
  using Move = std::array<std::uint8_t, 3>;

  struct Life {
    Task task;
    ThreadState state = ThreadState::kSleeping;
    Lines states;
    Lines slices;
    std::vector<std::size_t> open_slices;
  };

  Story(const std::vector<Move>& moves, const Encoding& encoding);

  std::string bytes() const { return out_.bytes(); }
  // By tid, in order of birth.
  const std::map<std::int32_t, std::vector<Life>>& lives() const { return lives_; }
  Lines counters() const { return counter_.empty() ? Lines{} : Lines{"app 100 level:" + counter_}; }

 private:
  static constexpr std::uint32_t kCpus = 3;
  static constexpr std::int32_t kFirstTid = 101;
  static constexpr std::int32_t kThreads = 4;

  void play(std::uint8_t what, std::uint32_t cpu, std::uint8_t how);
  void play_on_thread(std::uint8_t what, std::uint32_t cpu, std::uint8_t how);
  void switch_to(std::uint32_t cpu, std::int32_t next, Leaves how);
  void wake(std::uint32_t cpu, std::int32_t woken);
  void replace_thread(std::uint32_t cpu, bool record_free);
  void enter(std::int32_t tid, ThreadState state, const std::string& text);
  Life& life(std::int32_t tid) { return lives_[tid].back(); }
  KernelEvents record(std::uint32_t cpu);

  TraceWriter out_;
  const Task idle_ = idle_task();
  Task main_;
  Nanos now_ = 1000;
  std::array<std::int32_t, kCpus> running_ = {};
  std::map<std::int32_t, std::vector<Life>> lives_;
  std::string counter_;
};

}  // namespace frameowl::perfetto::writer
