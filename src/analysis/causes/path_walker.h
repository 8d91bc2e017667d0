#pragma once

#include <span>
#include <vector>

#include "analysis/causes/path_span.h"
#include "analysis/frames/trace_view.h"
#include "analysis/result/frame.h"

namespace frameowl {

// The threads that make a frame.
struct Pipeline {
  ThreadId ui = kNone;
  ThreadId render = kNone;
  // In a game, any thread that the swapping one waits for is a stage of the frame.
  bool any_thread_is_a_stage = false;
  // The engine whose threads are known to be the stages, if any.
  const catalog::Engine* engine = nullptr;
};

// Accounts for a thread's time. Each stretch in one state and one slice gets a cause, from that state and
// the slices around it. Where it slept until another thread of its process woke it, that thread's time is
// accounted for in its place.
class PathWalker {
 public:
  // Time that overlaps `explained` belongs to an earlier incident, and is only counted.
  PathWalker(const TraceView& view, Pipeline pipeline, std::span<const Work> explained = {})
      : view_(view), run_(view.trace), pipeline_(pipeline), explained_(explained) {}

  void walk(const Work& work) { walk(work, nullptr, 0); }

  std::vector<PathSpan> spans;
  Nanos inherited = 0;

 private:
  // What a slice and those around it say.
  struct Scope {
    SliceId slice = kNone;
    // The one whose name says most about waits or work, and what it says.
    SliceId named = kNone;
    SliceMeaning meaning;
    UiPhase phase = UiPhase::kOther;
  };

  // A position among a thread's slices, which only moves on.
  struct Cursor {
    // Outermost first; the first stands for no slice.
    std::vector<Scope> open = {{}};
    SliceId next = 0;
  };

  // A stretch in one state and one slice.
  struct Step {
    PathSpan span;
    // Null before the thread's first state, and after its last.
    const StateChange* state = nullptr;
    const StateChange* next = nullptr;
    // Of a sleep.
    ThreadId waker = kNone;
    SliceId named = kNone;
    SliceMeaning meaning;
    // Set while this thread is followed as a waker: the wait at the start of the chain.
    const PathSpan* waiter = nullptr;
    int depth = 0;
  };

  void walk(Work work, const PathSpan* waiter, int depth);
  Cursor cursor_at(const Thread& thread, Nanos time) const;
  void enter(const Thread& thread, SliceId slice, Cursor& cursor) const;
  void walk_slices(Step& step, Interval time, Cursor& cursor);
  void account(const Step& step);
  void account_work(const Step& step, Basis basis);
  void account_unscheduled(const Step& step);
  void account_runnable(const Step& step);
  void account_sleep(const Step& step);
  void account_untold_sleep(const Step& step);
  void account_by_waker(const Step& step);
  void account_blocked(const Step& step);
  void add(const Step& step, Cause cause, Basis basis = Basis::kPlain, ThreadId other = kNone);
  bool is_later_stage(ThreadId thread) const;
  bool is_reply(const Step& step, ThreadId waker) const;
  ThreadId compositor_behind(const Step& step, ThreadId waker) const;
  Interval wait_for_earlier_drawing(const Step& step) const;

  const TraceView& view_;
  const Run& run_;
  Pipeline pipeline_;
  std::span<const Work> explained_;
};

}  // namespace frameowl
