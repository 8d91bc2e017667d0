#pragma once

#include <vector>

#include "analysis/frames/cores.h"
#include "analysis/frames/slice_names.h"
#include "analysis/frames/vsync.h"
#include "analysis/result/incident.h"
#include "model/run.h"

namespace frameowl {

// The finished slices of one thread that mark the steps of a frame or a launch.
struct Landmarks {
  std::vector<SliceId> do_frames;
  std::vector<SliceId> draw_frames;
  // Buffers handed to the compositor outside any DrawFrame.
  std::vector<SliceId> swaps;
  // The outermost of an engine's two steps.
  std::vector<SliceId> builds;
  std::vector<SliceId> rasters;
  std::vector<SliceId> launches;
  // In which it kept the other threads of its process stopped.
  std::vector<SliceId> suspensions;
  // Those that its slices or its name show, as in SliceMeaning::engines.
  std::uint16_t engines = 0;
};

// A trace, with what every part of the analysis needs to have looked up in it.
class TraceView {
 public:
  TraceView(const Run& viewed, unsigned threads, std::optional<double> target = {});

  const Run& trace;
  const SliceNames names;
  const Vsync vsync;
  const Cores cores;
  const std::optional<double> target_fps;

  const Landmarks& landmarks(ThreadId thread) const { return landmarks_[thread]; }
  std::string_view thread_name(ThreadId thread) const { return trace.strings[trace.threads[thread].name]; }
  bool is_render_thread(ThreadId thread) const;
  bool is_binder_thread(ThreadId thread) const;
  bool is_compositor(ProcessId process) const;
  // Whether a thread or a slice of the process is that engine's.
  bool uses(ProcessId process, const catalog::Engine& engine) const;
  // SurfaceFlinger's main thread, or kNone.
  ThreadId compositor_thread() const { return compositor_thread_; }
  // Its first RenderThread, or kNone.
  ThreadId render_thread_of(ProcessId process) const;
  // Where another thread of the process had stopped all others during some of `work`, if one had.
  std::optional<Work> suspension_during(const Work& work) const;
  NamedThread named(ThreadId thread) const;

  // Whether some of `span` was not observed, by the slices or within the scheduling data.
  bool has_hole(Interval span) const { return !holes_.empty() && !holes_.parts_in(span).empty(); }
  bool is_before_slices(Nanos time) const { return time < slices_from_; }
  // A slice that never ends may only have lost its end, and one across a hole may have that of another.
  bool is_whole(const Slice& slice) const { return slice.finished() && !has_hole(slice.interval()); }
  // Missing unless scheduling data covers all of it.
  std::optional<StateTimes> state_times(const Work& work) const;

 private:
  std::vector<Landmarks> landmarks_;
  // By process, each sorted and apart.
  std::vector<std::vector<Work>> suspensions_;
  // By process, as in Landmarks.
  std::vector<std::uint16_t> engines_;
  ThreadId compositor_thread_ = kNone;
  IntervalSet holes_;
  Nanos slices_from_ = 0;
};

// The thread whose wake-up this change is, or kNone.
inline ThreadId waker_of(const StateChange* change) {
  return change != nullptr && change->state == ThreadState::kRunnable ? change->detail : kNone;
}

}  // namespace frameowl
