#pragma once

#include <span>
#include <vector>

#include "analysis/causes/span.h"
#include "analysis/frames/trace_view.h"
#include "analysis/result/frame.h"

namespace frameowl {

// The threads that make a frame.
struct Pipeline {
  ThreadId ui = kNone;
  ThreadId render = kNone;
  // In a game, any thread that the swapping one waits for is a stage of the frame.
  bool any_thread_is_a_stage = false;
};

// Accounts for a thread's time. Each stretch in one state and one slice gets a cause, from that state and
// the slices around it. Where it slept until another thread of its process woke it, that thread's time is
// accounted for in its place.
class PathWalker {
 public:
  // Time that overlaps `explained` belongs to an earlier incident, and is only counted.
  PathWalker(const TraceView& view, Pipeline pipeline, std::span<const Work> explained = {})
      : view_(view), trace_(view.trace), pipeline_(pipeline), explained_(explained) {}

  void walk(const Work& work) { walk(work, nullptr, 0); }

  std::vector<Span> spans;
  Nanos inherited = 0;

 private:
  // A stretch in one state and one slice.
  struct Step {
    Span span;
    // Null before the thread's first state, and after its last.
    const StateChange* state = nullptr;
    const StateChange* next = nullptr;
    // The innermost slice around it whose name says something about waits or work.
    SliceId named = kNone;
    SliceRole role = SliceRole::kOther;
    // Set while this thread is followed as a waker: the wait at the start of the chain.
    const Span* waiter = nullptr;
    int depth = 0;
  };

  void walk(Work work, const Span* waiter, int depth);
  void walk_slices(Step step, Interval time);
  void read_slices(Step& step) const;
  void account(const Step& step);
  void account_work(const Step& step, Basis basis);
  void account_unscheduled(const Step& step);
  void account_runnable(const Step& step);
  void account_sleep(const Step& step);
  void account_by_waker(const Step& step);
  void account_blocked(const Step& step);
  void add(const Step& step, Cause cause, Basis basis = Basis::kPlain, ThreadId other = kNone);
  bool is_reply(const Step& step, ThreadId waker) const;

  const TraceView& view_;
  const Trace& trace_;
  Pipeline pipeline_;
  std::span<const Work> explained_;
};

}  // namespace frameowl
