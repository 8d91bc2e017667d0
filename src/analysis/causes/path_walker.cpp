#include "analysis/causes/path_walker.h"

#include <algorithm>

#include "analysis/causes/wait_causes.h"
#include "analysis/frames/hand_offs.h"
#include "catalog/engines.h"

namespace frameowl {
namespace {

constexpr int kMaxWakerChain = 4;
constexpr Nanos kLongestQueueing = 3 * kMillisecond;

const BinderCall* binder_call_at(const Thread& thread, Nanos time) {
  const auto after = std::ranges::upper_bound(thread.binder_calls, time, {},
                                              [](const BinderCall& call) { return call.waited.start; });
  return after != thread.binder_calls.begin() && std::prev(after)->waited.contains(time) ? &*std::prev(after)
                                                                                         : nullptr;
}

bool hands_buffer_over(SliceRole role) { return role == SliceRole::kSwap || role == SliceRole::kQueueBuffer; }

std::optional<Cause> cause_of_waiting(const SliceMeaning& meaning) {
  return meaning.cause == Cause::kUnknown ? std::nullopt : std::optional(meaning.cause);
}

bool says_more(const SliceMeaning& inner, const SliceMeaning& outer) {
  // Of nested slices about one lock or one shader, the outer has the better name.
  if (inner.cause == outer.cause && (inner.cause == Cause::kLock || inner.cause == Cause::kShaderCompile))
    return false;
  if (inner.cause != Cause::kUnknown) return true;
  // A binder call inside dequeueBuffer is still a wait for a buffer.
  return outer.cause == Cause::kUnknown &&
         (inner.role == SliceRole::kBinder || inner.role == SliceRole::kRenderWait ||
          inner.role == SliceRole::kStageWait || hands_buffer_over(inner.role));
}

// Older releases mark no slice where the UI thread waits for a frame to be drawn, as for a window's first.
bool waits_for_drawing(const TraceView& view, const Pipeline& pipeline, const Work& sleep) {
  constexpr Nanos kHandOver = 500 * kMicrosecond;
  if (sleep.thread != pipeline.ui) return false;
  const Thread& render = view.trace.threads[pipeline.render];
  const std::vector<SliceId>& draws = view.landmarks(pipeline.render).draw_frames;
  const auto draw = std::partition_point(draws.begin(), draws.end(), [&](SliceId id) {
    return render.slices[id].start < sleep.span.start - kHandOver;
  });
  if (draw == draws.end()) return false;
  const Slice& drawing = render.slices[*draw];
  return drawing.finished() && drawing.start < sleep.span.start + kHandOver &&
         std::abs(drawing.end - sleep.span.end) < kHandOver;
}

}  // namespace

void PathWalker::walk(Work work, const PathSpan* waiter, int depth) {
  for (const Work& earlier : explained_) {
    if (earlier.thread != work.thread || !earlier.span.overlaps(work.span)) continue;
    const Interval shared = work.span.clipped_to(earlier.span);
    if (shared.start > work.span.start) walk({work.thread, {work.span.start, shared.start}}, waiter, depth);
    inherited += shared.length();
    work.span.start = shared.end;
  }
  const std::span<const StateChange> states = run_.threads[work.thread].states_from(work.span.start);
  Step step{.span = {.thread = work.thread}, .waiter = waiter, .depth = depth};
  const Nanos known_from = states.empty() ? kMaxTime : states[0].start;
  Cursor cursor = cursor_at(run_.threads[work.thread], work.span.start);
  walk_slices(step, work.span.clipped_to({0, known_from}), cursor);
  for (std::size_t i = 0; i < states.size() && states[i].start < work.span.end; ++i) {
    step.state = &states[i];
    step.next = i + 1 < states.size() ? &states[i + 1] : nullptr;
    if (states[i].state == ThreadState::kSleeping) step.waker = true_waker(view_, work.thread, step.next);
    walk_slices(step,
                work.span.clipped_to({states[i].start, step.next != nullptr ? step.next->start : kMaxTime}),
                cursor);
  }
}

PathWalker::Cursor PathWalker::cursor_at(const Thread& thread, Nanos time) const {
  std::vector<SliceId> around;
  for (SliceId id = thread.slice_at(time); id != kNone && thread.slices[id].finished();
       id = thread.slices[id].parent)
    around.push_back(id);
  Cursor cursor{.next = thread.first_slice_from(time + 1)};
  std::for_each(around.rbegin(), around.rend(), [&](SliceId id) { enter(thread, id, cursor); });
  return cursor;
}

void PathWalker::enter(const Thread& thread, SliceId slice, Cursor& cursor) const {
  if (!view_.is_whole(thread.slices[slice])) return;
  const SliceMeaning& meaning = view_.names[thread.slices[slice]];
  Scope scope = cursor.open.back();
  scope.slice = slice;
  if (meaning.phase != UiPhase::kOther) scope.phase = meaning.phase;
  if (says_more(meaning, scope.meaning)) {
    scope.meaning = meaning;
    scope.named = slice;
  }
  cursor.open.push_back(scope);
}

void PathWalker::walk_slices(Step& step, Interval time, Cursor& cursor) {
  const Thread& thread = run_.threads[step.span.thread];
  for (Nanos at = time.start; at < time.end;) {
    const Scope scope = cursor.open.back();
    const Nanos next_start =
        cursor.next < thread.slices.size() ? thread.slices[cursor.next].start : kUnfinished;
    const Nanos scope_end = scope.slice != kNone ? thread.slices[scope.slice].end : kUnfinished;
    if (scope_end <= at) {
      cursor.open.pop_back();
    } else if (next_start <= at) {
      enter(thread, cursor.next++, cursor);
    } else {
      step.span.time = {at, std::min({time.end, next_start, scope_end})};
      step.span.slice = scope.slice;
      step.span.phase = scope.phase;
      step.named = scope.named;
      step.meaning = scope.meaning;
      account(step);
      at = step.span.time.end;
    }
  }
}

void PathWalker::account(const Step& step) {
  // After a hole, a thread of which nothing more is heard may long have gone to sleep.
  const bool is_awake = step.state != nullptr && step.state->state != ThreadState::kSleeping;
  if (view_.has_hole({is_awake ? step.state->start : step.span.time.start, step.span.time.end}))
    return add(step, Cause::kUnknown, Basis::kLostEvents);
  // An engine may spin for the last of that time.
  if (step.meaning.role == SliceRole::kFrameCap) return add(step, Cause::kSleep, Basis::kCap);
  switch (step.state != nullptr ? step.state->state : ThreadState::kUnknown) {
    case ThreadState::kRunning: return account_work(step, Basis::kPlain);
    case ThreadState::kRunnable: return account_runnable(step);
    case ThreadState::kSleeping: return account_sleep(step);
    case ThreadState::kBlocked: return account_blocked(step);
    default: return account_unscheduled(step);
  }
}

void PathWalker::add(const Step& step, Cause cause, Basis basis, ThreadId other) {
  PathSpan& span = spans.emplace_back(step.span);
  span.weight = span.time.length();
  span.cause = cause;
  span.basis = basis;
  span.other = other;
  if (step.state != nullptr) span.cpu = step.state->cpu;
  if (basis == Basis::kNamedSlice) span.slice = step.named;
  if (basis == Basis::kKernel && step.state->detail != kNone) span.kernel_function = step.state->detail;
  if (step.waiter != nullptr && step.waiter->thread != span.thread) {
    span.waiter = step.waiter->thread;
    span.waiter_slice = step.waiter->slice;
  }
  if (cause != Cause::kUiWork) span.phase = UiPhase::kOther;
}

void PathWalker::account_work(const Step& step, Basis basis) {
  const ThreadId thread = step.span.thread;
  if (step.meaning.cause != Cause::kUnknown && !step.meaning.names_a_wait())
    return add(step, step.meaning.cause, Basis::kNamedSlice);
  const bool has_engine = pipeline_.engine != nullptr;
  if (thread == pipeline_.ui || (!has_engine && run_.is_main_thread(thread)))
    return add(step, Cause::kUiWork, basis);
  if (thread == pipeline_.render || view_.is_render_thread(thread) || is_later_stage(thread))
    return add(step, Cause::kRenderWork, basis);
  if (view_.thread_name(thread) == "HeapTaskDaemon") return add(step, Cause::kGc, basis);
  if (step.waiter == nullptr || pipeline_.any_thread_is_a_stage) return add(step, Cause::kUiWork, basis);

  // The fault is the wait, not the worker's work. The GPU driver's own threads only do RenderThread's job.
  Step waiting{.span = *step.waiter};
  waiting.span.time = step.span.time;
  add(waiting, view_.is_render_thread(waiting.span.thread) ? Cause::kRenderWork : Cause::kLock,
      Basis::kWorker, thread);
}

bool PathWalker::is_later_stage(ThreadId thread) const {
  return pipeline_.engine != nullptr &&
         pipeline_.engine->stage_of(view_.thread_name(thread)) > catalog::Engine::Stage::kLogic;
}

void PathWalker::account_unscheduled(const Step& step) {
  if (const std::optional<Cause> named = cause_of_waiting(step.meaning))
    return add(step, *named, Basis::kNamedSlice);
  if (const BinderCall* call = binder_call_at(run_.threads[step.span.thread], step.span.time.start)) {
    return add(step, Cause::kBinder, Basis::kPlain, call->server);
  }
  if (step.meaning.role == SliceRole::kBinder) return add(step, Cause::kBinder);
  if (step.meaning.role == SliceRole::kRenderWait && pipeline_.render != kNone && step.depth == 0) {
    return walk({pipeline_.render, step.span.time}, &step.span, 1);
  }
  if (step.meaning.role == SliceRole::kStageWait) {
    const ThreadId other = step.span.thread == pipeline_.ui ? pipeline_.render : pipeline_.ui;
    if (other == kNone || other == step.span.thread || step.depth > 0) return add(step, Cause::kUnknown);
    return walk({other, step.span.time}, &step.span, 1);
  }
  if (step.span.slice == kNone) return add(step, Cause::kUnknown);
  // Queueing a buffer takes a moment, and then waits until the GPU has finished the one before.
  const Slice& slice = run_.threads[step.span.thread].slices[step.span.slice];
  if (step.meaning.role == SliceRole::kQueueBuffer && slice.interval().length() > kLongestQueueing)
    return add(step, Cause::kGpu, Basis::kNamedSlice);
  Step rest = step;
  if (const Interval wait = wait_for_earlier_drawing(step); !wait.empty()) {
    walk({pipeline_.render, wait}, &step.span, 1);
    rest.span.time.start = wait.end;
  }
  if (!rest.span.time.empty()) account_work(rest, Basis::kSlicesAlone);
}

// Before postAndWait had a slice, the UI thread's wait for RenderThread was the last step of `draw`.
Interval PathWalker::wait_for_earlier_drawing(const Step& step) const {
  if (step.span.thread != pipeline_.ui || pipeline_.render == kNone || step.depth > 0) return {};
  const std::string_view label =
      view_.names.text_of(view_.names[run_.threads[pipeline_.ui].slices[step.span.slice]].label);
  if (label != "draw" && !label.starts_with("draw-")) return {};
  const Thread& render = run_.threads[pipeline_.render];
  for (SliceId id = render.slice_at(step.span.time.start); id != kNone; id = render.slices[id].parent) {
    if (view_.names[render.slices[id]].role == SliceRole::kDrawFrame && render.slices[id].finished())
      return step.span.time.clipped_to(render.slices[id].interval());
  }
  return {};
}

void PathWalker::account_runnable(const Step& step) {
  const bool runs_next = step.next != nullptr && step.next->state == ThreadState::kRunning;
  const bool preempted = (step.state->flags & StateChange::kPreempted) != 0;
  if (!runs_next && !preempted) return add(step, Cause::kCpuContention);
  const std::uint16_t cpu = preempted ? step.state->cpu : step.next->cpu;
  const Column<CpuRun>& runs = run_.cpus[cpu].runs;
  auto run = std::ranges::upper_bound(runs, step.span.time.start, {}, &CpuRun::start);
  Step part = step;
  for (Nanos at = step.span.time.start; at < step.span.time.end; at = part.span.time.end) {
    const ThreadId occupant = run == runs.begin() ? kNone : std::prev(run)->thread;
    part.span.time = {at,
                      run == runs.end() ? step.span.time.end : std::min(step.span.time.end, (run++)->start)};
    add(part, Cause::kCpuContention, preempted ? Basis::kPreempted : Basis::kPlain, occupant);
    spans.back().cpu = cpu;
  }
}

void PathWalker::account_sleep(const Step& step) {
  const ThreadId waker = step.waker;
  const BinderCall* call = binder_call_at(run_.threads[step.span.thread], step.span.time.start);
  // Loading a class can include a binder call or a sleep, and those say more.
  const std::optional<Cause> named =
      step.meaning.role == SliceRole::kCodeLoading ? std::nullopt : cause_of_waiting(step.meaning);
  if (step.meaning.role == SliceRole::kDequeueBuffer) {
    const auto [cause, holder] = who_held_buffers(view_, {step.span.thread, step.span.time});
    return add(step, cause, Basis::kNamedSlice, holder != kNone ? holder : waker);
  }
  if (call != nullptr && !named) return add(step, Cause::kBinder, Basis::kPlain, call->server);
  // The runtime stops a thread wherever it is, and lets it go once its own pause is over.
  const std::optional<Work> pause = view_.suspension_during({step.span.thread, step.span.time});
  const bool is_in_native_wait =
      step.meaning.role == SliceRole::kRenderWait || view_.is_render_thread(step.span.thread);
  if (pause && !is_in_native_wait && (pause->span.contains(step.state->start) || waker == pause->thread)) {
    const Nanos until =
        waker == pause->thread ? step.span.time.end : std::min(step.span.time.end, pause->span.end);
    Step part = step;
    part.span.time.end = until;
    add(part, Cause::kGc, Basis::kSuspended, pause->thread);
    part.span.time = {until, step.span.time.end};
    if (!part.span.time.empty()) account_sleep(part);
    return;
  }
  if (named) return add(step, *named, Basis::kNamedSlice, waker);
  waker != kNone ? account_by_waker(step) : account_untold_sleep(step);
}

void PathWalker::account_untold_sleep(const Step& step) {
  if (step.meaning.role == SliceRole::kBinder) return add(step, Cause::kBinder);
  if (pipeline_.render != kNone && step.depth == 0 &&
      (step.meaning.role == SliceRole::kRenderWait ||
       waits_for_drawing(view_, pipeline_, {step.span.thread, step.span.time}))) {
    return walk({pipeline_.render, step.span.time}, &step.span, 1);
  }
  if (hands_buffer_over(step.meaning.role)) return add(step, Cause::kGpu, Basis::kNamedSlice);
  // Outside its slices, a stage that draws only what has changed waits for work: a later one for the first.
  if (pipeline_.engine != nullptr && pipeline_.engine->demand == Demand::kOnChange &&
      step.span.slice == kNone) {
    if (step.depth > 0 || !is_later_stage(step.span.thread))
      return add(step, Cause::kUnknown, Basis::kNoWaker);
    return walk({pipeline_.ui, step.span.time}, &step.span, 1);
  }
  const bool by_timer = step.next != nullptr && (step.next->flags & StateChange::kWokenByInterrupt) != 0;
  // Outside any slice, a thread that nothing is known to wake may just have had no work.
  if (!by_timer && step.span.slice == kNone) return add(step, Cause::kUnknown, Basis::kNoWaker);
  add(step, Cause::kSleep, by_timer ? Basis::kTimer : Basis::kNoWaker);
}

void PathWalker::account_by_waker(const Step& step) {
  const ThreadId waker = step.waker;
  const ProcessId process = run_.threads[waker].process;
  if (process != kNone && process == run_.threads[step.span.thread].process) {
    if (const ThreadId compositor = compositor_behind(step, waker); compositor != kNone)
      return add(step, Cause::kBufferWait, Basis::kPlain, compositor);
    if (step.depth == kMaxWakerChain) return add(step, Cause::kLock, Basis::kWorker, waker);
    // A wait for RenderThread is part of every frame, so what RenderThread waits for starts a new chain.
    const bool starts_chain = step.waiter == nullptr || view_.is_render_thread(step.span.thread) ||
                              (pipeline_.engine != nullptr && step.span.thread == pipeline_.ui);
    return walk({waker, step.span.time}, starts_chain ? &step.span : step.waiter, step.depth + 1);
  }
  if (step.meaning.role == SliceRole::kBinder || is_reply(step, waker))
    return add(step, Cause::kBinder, Basis::kPlain, waker);
  if (view_.is_compositor(process)) {
    // What SurfaceFlinger sends unasked is a free buffer for a render thread, and a vsync for an idle one.
    const bool is_vsync = view_.thread_name(waker) == "app" && step.span.slice == kNone;
    if (view_.is_render_thread(step.span.thread) && !is_vsync)
      return add(step, Cause::kBufferWait, Basis::kPlain, waker);
    if (step.span.slice == kNone && !view_.is_binder_thread(step.span.thread))
      return add(step, Cause::kCompositor, Basis::kLateVsync, waker);
  }
  if (hands_buffer_over(step.meaning.role)) return add(step, Cause::kGpu, Basis::kNamedSlice);
  add(step, Cause::kSleep, Basis::kPlain, waker);
}

// SurfaceFlinger gives a buffer back by calling the app, whose binder thread then wakes the one that draws.
ThreadId PathWalker::compositor_behind(const Step& step, ThreadId waker) const {
  const ThreadId sleeper = step.span.thread;
  const bool draws = view_.is_render_thread(sleeper) || !view_.landmarks(sleeper).swaps.empty();
  if (!draws || !view_.is_binder_thread(waker)) return kNone;
  ThreadId caller = kNone;
  for (const StateChange& change : run_.threads[waker].states_from(step.state->start)) {
    if (change.start > step.next->start) break;
    const ThreadId woke = waker_of(&change);
    if (woke != kNone && run_.threads[woke].process != run_.threads[waker].process) caller = woke;
  }
  return caller != kNone && view_.is_compositor(run_.threads[caller].process) ? caller : kNone;
}

// In a trace without binder events, a call shows as waking another process and being woken by it.
bool PathWalker::is_reply(const Step& step, ThreadId waker) const {
  if (!run_.threads[step.span.thread].binder_calls.empty()) return false;
  if (view_.is_binder_thread(waker)) return true;
  // Telling it that one event is done, and getting the next, is no call.
  if (view_.thread_name(waker) == "InputDispatcher") return false;
  constexpr Nanos kLongestSend = kMillisecond;
  for (const StateChange& change : run_.threads[waker].states_from(step.state->start - kLongestSend)) {
    if (change.start > step.state->start) break;
    if (waker_of(&change) == step.span.thread) return !view_.thread_name(waker).starts_with("kworker");
  }
  return false;
}

void PathWalker::account_blocked(const Step& step) {
  const std::optional<Cause> named = cause_of_waiting(step.meaning);
  if (named && (named == Cause::kMemoryPressure || named == Cause::kGpu || named == Cause::kBufferWait)) {
    return add(step, *named, Basis::kNamedSlice);
  }
  const Cause by_function =
      step.state->detail != kNone ? cause_in_kernel(run_.strings[step.state->detail]) : Cause::kUnknown;
  const ThreadId waker = waker_of(step.next);
  if ((step.state->flags & StateChange::kIoWait) != 0 && by_function != Cause::kMemoryPressure) {
    return add(step, Cause::kIo, Basis::kKernel);
  }
  if (by_function != Cause::kUnknown)
    return add(step, by_function, Basis::kKernel, by_function == Cause::kLock ? waker : kNone);

  // With no reason given, the waker tells: storage answers from the kernel, and a lock from its last owner.
  const std::string_view waker_name = waker != kNone ? view_.thread_name(waker) : "";
  // These end a wait for every CPU, or for a move to another, which is neither.
  if (waker_name.starts_with("rcu") || waker_name.starts_with("migration/"))
    return add(step, named.value_or(Cause::kUnknown), Basis::kKernel, waker);
  const bool by_file_system = cause_in_kernel(waker_name) == Cause::kIo;
  if (waker != kNone && !by_file_system && !waker_name.starts_with("kworker") &&
      !waker_name.starts_with("irq/")) {
    return add(step, Cause::kLock, Basis::kKernel, waker);
  }
  // Where the kernel gives reasons, it has said that this was not I/O.
  add(step, by_file_system || !run_.has_blocked_reasons ? Cause::kIo : named.value_or(Cause::kUnknown),
      Basis::kKernel, waker);
}

}  // namespace frameowl
