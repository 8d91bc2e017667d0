#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "analysis/bound/bound_of.h"
#include "analysis/causes/breakdown.h"
#include "analysis/causes/cpu_speeds.h"
#include "analysis/causes/own_pace.h"
#include "analysis/frames/busy_periods.h"
#include "analysis/frames/engines_of.h"
#include "base/interval_set.h"

namespace frameowl {
namespace {

using catalog::Engine;

constexpr std::size_t kFramesSampled = 128;
constexpr std::size_t kPathPartsKept = 6;

// Evenly spread over the surface that drew most.
std::vector<const Frame*> sample_frames(const App& app) {
  using Key = std::tuple<FrameSource, StringId, std::uint32_t>;
  const auto key_of = [](const Frame& frame) { return Key(frame.source, frame.layer, frame.surface); };
  const auto counts = [](const Frame& frame) {
    return frame.frame_time && frame.verdict != Verdict::kUnknown;
  };
  std::map<Key, std::size_t> sizes;
  for (const Frame& frame : app.frames) sizes[key_of(frame)] += counts(frame) ? 1 : 0;
  const auto most = std::ranges::max_element(sizes, {}, [](const auto& one) { return one.second; });
  std::vector<const Frame*> sample;
  if (most == sizes.end() || most->second < Pacing::kEnoughFrameTimes) return sample;
  const std::size_t step = (most->second + kFramesSampled - 1) / kFramesSampled;
  std::size_t seen = 0;
  for (const Frame& frame : app.frames) {
    // An odd step does not fall in with frames that take turns.
    if (counts(frame) && key_of(frame) == most->first && seen++ % (step | 1U) == 0) sample.push_back(&frame);
  }
  return sample;
}

class BoundFinder {
 public:
  BoundFinder(const TraceView& view, std::vector<const Frame*> sample)
      : view_(view),
        frames_(std::move(sample)),
        example_(*frames_[frames_.size() / 2]),
        engine_(engine_of_frame(view, example_)) {
    keep_usual_frames();
  }

  Bound find() {
    load_.interval = mean([](const Frame& frame) { return *frame.frame_time; });
    const Nanos measured = view_.vsync.period_at(example_.span.end).value_or(0);
    load_.period = to_ms((example_.pace ? example_.pace : pace_of({}, measured, {})).period);
    if (const double kept = to_ms(example_.pace.kept);
        example_.pace.is_steady && std::abs(kept - load_.interval) < kept / 10)
      load_.interval = kept;
    load_.meets_target = view_.target_fps && load_.interval * *view_.target_fps < 1030;
    measure_gpu();
    example_.source == FrameSource::kSwap ? measure_loop() : measure_steps();
    std::ranges::stable_sort(stages_, std::greater(), [](const Timed& one) { return one.stage.work_ms; });
    for (const Timed& one : stages_) bound_.stages.push_back(one.stage);
    if (!stages_.empty()) measure_clocks(stages_[0].thread);
    classify(load_, bound_);
    if (bound_.kind == Bound::Kind::kCpu && !is_slow_without_waits()) bound_.kind = Bound::Kind::kUnknown;
    // Without the display's rate, it may well be drawing at each vsync.
    if (bound_.cap == Bound::Cap::kVsync && load_.period == 0 && load_.interval < 20)
      bound_.cap = Bound::Cap::kUnknown;
    if (bound_.kind == Bound::Kind::kCpu || bound_.kind == Bound::Kind::kGpu ||
        (engine_ != nullptr && bound_.kind == Bound::Kind::kUnknown))
      explain_path();
    return std::move(bound_);
  }

 private:
  struct Timed {
    ThreadId thread = kNone;
    Bound::Stage stage;
  };

  static Interval window_of(const Frame& frame) {
    return {frame.span.end - *frame.frame_time, frame.span.end};
  }

  // Without the janks, and the short frames that make up for them.
  void keep_usual_frames() {
    std::vector<const Frame*> sorted = frames_;
    std::ranges::stable_sort(sorted, {}, &Frame::frame_time);
    const Nanos median = *sorted[sorted.size() / 2]->frame_time;
    const bool takes_turns = example_.pace.is_uneven();
    std::erase_if(frames_, [&](const Frame* frame) {
      const Nanos time = *frame->frame_time;
      return takes_turns ? time > median * 5 / 2 : time > median * 3 / 2 || time < median * 2 / 3;
    });
  }

  // In milliseconds a frame.
  template <class Time>
  double mean(const Time& time_of) const {
    double sum = 0;
    for (const Frame* frame : frames_) sum += to_ms(time_of(*frame));
    return sum / static_cast<double>(frames_.size());
  }

  void add_stage(ThreadId thread, Engine::Stage stage, double work_ms) {
    if (work_ms <= 0) return;
    const std::string_view role = stage == Engine::Stage::kNone ? "worker" : name_of(stage);
    const std::string_view name = view_.trace.is_main_thread(thread) ? "main" : view_.thread_name(thread);
    stages_.push_back({thread, {role, std::string(name), work_ms}});
  }

  // The GPU's own account where the trace has it; else the waits for its fences, which include its queue.
  void measure_gpu() {
    const std::vector<AsyncSlice>& rendered = view_.trace.gpu_stages;
    const double by_stages = mean([&](const Frame& frame) {
      const Interval window = window_of(frame);
      IntervalSet busy;
      for (auto stage =
               std::ranges::lower_bound(rendered, window.start - window.length(), {}, &AsyncSlice::start);
           stage != rendered.end() && stage->start < window.end; ++stage) {
        if (stage->process == frame.process && stage->end != kUnfinished)
          busy.add({stage->start, stage->end});
      }
      return busy.length_in(window);
    });
    load_.gpu = by_stages > 0 ? by_stages : mean([&](const Frame& frame) {
      return gpu_time(view_, frame.process, window_of(frame));
    });
    if (load_.gpu > 0) bound_.gpu_ms = load_.gpu;
  }

  Nanos render_work(const Frame& frame) const {
    if (!frame.render) return 0;
    const Nanos waits = time_in_role(view_, *frame.render, SliceRole::kDequeueBuffer) + queue_wait(frame);
    return std::max<Nanos>(0, frame.render_time.value_or(0) - waits);
  }

  // Queueing a buffer takes a moment, and then waits until the GPU has finished the one before.
  Nanos queue_wait(const Frame& frame) const {
    const Nanos queueing = frame.render ? time_in_role(view_, *frame.render, SliceRole::kQueueBuffer) : 0;
    return queueing > 3 * kMillisecond ? queueing : 0;
  }

  // Of a step that took so long. Without states, all of that may have been work.
  Nanos time_on_cpu(const std::optional<Work>& step, Nanos length, bool with_runnable) const {
    const std::optional<StateTimes> times = step ? view_.state_times(*step) : std::nullopt;
    return times ? std::min(length, times->running + (with_runnable ? times->runnable : 0)) : length;
  }

  static std::optional<Work> logic_of(const Frame& frame) {
    if (!frame.ui) return std::nullopt;
    // The UI thread of Views ends its frame by waiting for RenderThread.
    const bool waits = frame.source != FrameSource::kEngine && frame.render;
    return Work{frame.ui->thread,
                frame.ui->span.clipped_to({0, waits ? frame.render->span.start : kMaxTime})};
  }

  static Nanos logic_time(const Frame& frame) { return logic_of(frame).value_or(Work()).span.length(); }

  double logic_on_cpu(bool with_runnable) const {
    return mean(
        [&](const Frame& frame) { return time_on_cpu(logic_of(frame), logic_time(frame), with_runnable); });
  }

  double render_on_cpu(bool with_runnable) const {
    return mean(
        [&](const Frame& frame) { return time_on_cpu(frame.render, render_work(frame), with_runnable); });
  }

  // A step that is slow because its thread sleeps in it is not bound by the CPU.
  bool is_slow_without_waits() const {
    if (example_.source == FrameSource::kSwap || !load_.path) return true;
    FrameLoad awake = load_;
    awake.cpu = awake.path->work = std::max(logic_on_cpu(true), render_on_cpu(true));
    Bound then;
    classify(awake, then);
    return then.kind == Bound::Kind::kCpu;
  }

  // Slices mark all of its work, and it waits for a vsync in the rest of the time.
  void measure_steps() {
    bound_.no_stages = "no-frame-work";
    const auto with_ui =
        std::ranges::find_if(frames_, [](const Frame* frame) { return frame->ui.has_value(); });
    const auto with_render =
        std::ranges::find_if(frames_, [](const Frame* frame) { return frame->render.has_value(); });
    const double logic = mean(logic_time);
    const double render = mean([&](const Frame& frame) { return render_work(frame); });
    if (with_ui != frames_.end())
      add_stage((*with_ui)->ui->thread, Engine::Stage::kLogic, logic_on_cpu(false));
    if (with_render != frames_.end())
      add_stage((*with_render)->render->thread, Engine::Stage::kRender, render_on_cpu(false));
    if (stages_.empty()) return;
    load_.cpu = std::max(logic, render);
    const double gpu_wait = mean([&](const Frame& frame) { return queue_wait(frame); });
    load_.path = {load_.cpu, 0, load_.interval - load_.cpu - gpu_wait, gpu_wait};
  }

  // Returns the threads that worked on the path, with their time.
  std::map<ThreadId, double> follow_path() {
    FrameLoad::Path path;
    std::map<ThreadId, double> workers;
    for (const PathSpan& span : spans()) {
      const double ms = to_ms(span.weight) / static_cast<double>(frames_.size());
      const bool is_work = span.cause == Cause::kUiWork || span.cause == Cause::kRenderWork;
      if (is_timer_pause(span)) path.timer += ms;
      if (span.basis == Basis::kLateVsync || span.cause == Cause::kBufferWait) path.vsync += ms;
      if (span.cause == Cause::kGpu) path.gpu += ms;
      if (is_work || span.basis == Basis::kWorker || span.cause == Cause::kCpuContention) path.work += ms;
      if (is_work || span.basis == Basis::kWorker)
        workers[span.basis == Basis::kWorker ? span.other : span.thread] += ms;
    }
    load_.path = path;
    return workers;
  }

  // A game marks few slices or none, so its threads' states tell.
  void measure_loop() {
    std::map<ThreadId, double> threads = follow_path();
    std::erase_if(threads, [&](const auto& one) { return one.second < load_.interval / 10; });
    const ThreadId swapper = example_.render->thread;
    threads.try_emplace(swapper);
    if (engine_ != nullptr) {
      for (const ThreadId id : stage_threads(view_, example_.process, *engine_)) threads.try_emplace(id);
    }
    for (const auto& [id, on_path] : threads) {
      StateTimes sum;
      double seen = 0;
      for (const Frame* frame : frames_) {
        const std::optional<StateTimes> times = view_.state_times({id, window_of(*frame)});
        if (!times) continue;
        sum.running += times->running;
        sum.runnable += times->runnable;
        ++seen;
      }
      if (seen == 0 || (id != swapper && to_ms(sum.running) / seen < load_.interval / 50)) continue;
      const Engine::Stage stage =
          engine_ != nullptr ? engine_->stage_of(view_.thread_name(id)) : Engine::Stage::kNone;
      add_stage(id, stage == Engine::Stage::kNone && id == swapper ? Engine::Stage::kRender : stage,
                to_ms(sum.running) / seen);
      load_.cpu = std::max(load_.cpu, to_ms(sum.running + sum.runnable) / seen);
    }
    // Without states, time in a slice may be work or a wait.
    if (stages_.empty()) load_.path->work = load_.path->vsync = 0;
  }

  void measure_clocks(ThreadId thread) {
    const CpuSpeeds speeds(view_);
    Nanos known = 0;
    Nanos low = 0;
    for (const Frame* frame : frames_) {
      const Interval window = window_of(*frame);
      const std::span<const StateChange> states = view_.trace.threads[thread].states_from(window.start);
      for (std::size_t at = 0; at + 1 < states.size() && states[at].start < window.end; ++at) {
        if (states[at].state != ThreadState::kRunning) continue;
        const Interval run = Interval{states[at].start, states[at + 1].start}.clipped_to(window);
        const std::optional<double> khz = speeds.mean_khz(states[at].cpu, run);
        known += khz ? run.length() : 0;
        low += khz && *khz * 2 <= view_.cores[states[at].cpu].top_khz ? run.length() : 0;
      }
    }
    if (known > 0) bound_.low_clock_percent = 100 * to_ms(low) / to_ms(known);
  }

  const std::vector<PathSpan>& spans() {
    if (!spans_.empty()) return spans_;
    for (const Frame* frame : frames_) {
      // Its own way to the screen, whatever became of it there.
      Frame own = *frame;
      own.passed_over = {};
      own.blame = Blame::kApp;
      const std::vector<PathSpan> more = walk_path(view_, path_of_frame(view_, own)).spans;
      spans_.insert(spans_.end(), more.begin(), more.end());
    }
    return spans_;
  }

  void explain_path() {
    std::vector<PathSpan> all = spans();
    // A wait for the next vsync only follows from the rest.
    std::erase_if(all, [](const PathSpan& span) { return span.basis == Basis::kLateVsync; });
    bound_.path = break_down(view_, path_of_frame(view_, example_), all);
    std::ranges::stable_sort(bound_.path, std::greater(), &Share::lost);
    bound_.path.resize(std::min(bound_.path.size(), kPathPartsKept));
    // Threads that wait for a vsync do not show that the GPU is what misses it.
    if (bound_.kind == Bound::Kind::kGpu && load_.gpu > 0 &&
        (bound_.path.empty() || bound_.path[0].culprit.cause != Cause::kGpu)) {
      const auto time = static_cast<Nanos>(load_.gpu * static_cast<double>(frames_.size()) * kMillisecond);
      bound_.path = {Share{{.cause = Cause::kGpu, .form = "gpu-after"}, time}};
    }
    for (Share& share : bound_.path) {
      share.lost /= static_cast<Nanos>(frames_.size());
      share.culprit.engine = engine_;
    }
  }

  const TraceView& view_;
  std::vector<const Frame*> frames_;
  const Frame& example_;
  const Engine* engine_;
  std::vector<PathSpan> spans_;
  std::vector<Timed> stages_;
  FrameLoad load_;
  Bound bound_;
};

}  // namespace

std::shared_ptr<const Bound> traced_bound(const TraceView& view, const App& app) {
  std::vector<const Frame*> sample = sample_frames(app);
  if (sample.empty()) return nullptr;
  return std::make_shared<const Bound>(BoundFinder(view, std::move(sample)).find());
}

}  // namespace frameowl
