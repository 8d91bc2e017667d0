#include "tests/import/perfetto/story.h"

#include <fmt/core.h>

namespace frameowl::perfetto::writer {
namespace {

enum Action { kSwitch, kSwitchAgain, kWake, kBegin, kBeginAgain, kEnd, kCount, kRename, kReplace, kActions };

}  // namespace

Story::Story(const std::vector<Move>& moves, const Encoding& encoding) : out_(encoding) {
  out_.tracing_started(now_);
  main_ = out_.process(100, "app", 10001, now_);
  for (std::uint32_t cpu = 0; cpu < kCpus; ++cpu) record(cpu).switch_to(idle_);
  // The main thread has a CPU of its own, on which it makes threads.
  out_.at(++now_, kCpus, idle_).switch_to(main_);
  for (std::int32_t tid = kFirstTid; tid < kFirstTid + kThreads; ++tid) {
    lives_[tid].push_back({out_.thread(main_, tid, "name0", now_)});
    switch_to(tid % kCpus, tid, Leaves::kSleeping);
  }
  for (const auto& [what, cpu, how] : moves) play(what % kActions, cpu % kCpus, how);
  out_.trace_stats({});
}

KernelEvents Story::record(std::uint32_t cpu) {
  return out_.at(++now_, cpu, running_[cpu] == 0 ? idle_ : life(running_[cpu]).task);
}

void Story::enter(std::int32_t tid, ThreadState state, const std::string& text) {
  life(tid).state = state;
  life(tid).states.push_back(fmt::format("{} {}", now_, text));
}

void Story::play(std::uint8_t what, std::uint32_t cpu, std::uint8_t how) {
  const std::int32_t tid = kFirstTid + how % kThreads;
  if (what == kSwitch || what == kSwitchAgain) {
    constexpr std::array kWays = {Leaves::kSleeping, Leaves::kBlocked, Leaves::kPreempted};
    switch_to(cpu, life(tid).state == ThreadState::kRunning ? 0 : tid, kWays[how % kWays.size()]);
  } else if (what == kWake) {
    wake(cpu, tid);
  } else if (running_[cpu] != 0) {
    play_on_thread(what, cpu, how);
  }
}

void Story::play_on_thread(std::uint8_t what, std::uint32_t cpu, std::uint8_t how) {
  Life& thread = life(running_[cpu]);
  const std::string name = fmt::format("name{}", how % 2);
  if (what == kBegin || what == kBeginAgain) {
    record(cpu).begin(name);
    thread.slices.push_back(fmt::format("{}{} {}-", std::string(thread.open_slices.size(), ' '), name, now_));
    thread.open_slices.push_back(thread.slices.size() - 1);
  } else if (what == kEnd) {
    record(cpu).end();
    if (thread.open_slices.empty()) return;
    thread.slices[thread.open_slices.back()] += std::to_string(now_);
    thread.open_slices.pop_back();
  } else if (what == kCount) {
    record(cpu).counter("level", how - 100);
    counter_ += fmt::format(" {}={}", now_, how - 100);
  } else if (what == kRename) {
    record(cpu).rename(name);
    thread.task.name = name;
  } else {
    replace_thread(cpu, how % 2 == 0);
  }
}

void Story::switch_to(std::uint32_t cpu, std::int32_t next, Leaves how) {
  record(cpu).switch_to(next == 0 ? idle_ : life(next).task, how);
  if (const std::int32_t previous = std::exchange(running_[cpu], next); previous != 0) {
    if (how == Leaves::kSleeping) enter(previous, ThreadState::kSleeping, "sleeping");
    if (how == Leaves::kBlocked) enter(previous, ThreadState::kBlocked, "blocked");
    if (how == Leaves::kPreempted) enter(previous, ThreadState::kRunnable, "runnable preempted");
    if (how == Leaves::kDead) enter(previous, ThreadState::kDead, "dead");
  }
  if (next != 0) enter(next, ThreadState::kRunning, fmt::format("running on {}", cpu));
}

void Story::wake(std::uint32_t cpu, std::int32_t woken) {
  record(cpu).wake(life(woken).task, cpu, running_[cpu] == 0 ? Context::kHardInterrupt : Context::kThread);
  const ThreadState state = life(woken).state;
  if (state == ThreadState::kRunning || state == ThreadState::kRunnable) return;
  if (state == ThreadState::kBlocked) life(woken).states.back() += fmt::format(" in wait{} io", cpu);
  enter(woken, ThreadState::kRunnable,
        "runnable by " + (running_[cpu] == 0 ? "interrupt" : std::to_string(running_[cpu])));
  if (state == ThreadState::kBlocked)
    record(cpu).blocked_reason(life(woken).task, fmt::format("wait{}", cpu), true);
}

// The running thread exits, and a new one gets its tid.
void Story::replace_thread(std::uint32_t cpu, bool record_free) {
  const std::int32_t tid = running_[cpu];
  switch_to(cpu, 0, Leaves::kDead);
  if (record_free) record(cpu).free_task(life(tid).task);
  lives_[tid].push_back({{tid, main_.pid, "name0"}});
  out_.at(++now_, kCpus, main_).new_task(life(tid).task);
  enter(tid, ThreadState::kRunnable, "runnable by 100");
}

}  // namespace frameowl::perfetto::writer
