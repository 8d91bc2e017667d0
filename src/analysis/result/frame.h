#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "base/formulas/pace.h"
#include "model/thread.h"

namespace frameowl {

enum class FrameSource { kTimeline, kChoreographer, kSwap, kEngine, kFramestats, kLatency, kDisplay };
enum class Verdict { kOnTime, kLate, kDropped, kStuffed, kUnknown };
enum class Blame { kNobody, kApp, kCompositor };

// As the outputs spell them. Blame::kNobody is empty.
std::string_view name_of(FrameSource source);
std::string_view name_of(Verdict verdict);
std::string_view name_of(Blame blame);

struct StateTimes {
  Nanos running = 0;
  Nanos runnable = 0;
  Nanos sleeping = 0;
  Nanos blocked = 0;
};

// A stretch of one thread's time.
struct Work {
  ThreadId thread = kNone;
  Interval span;
};

// One picture of one layer of an app.
struct Frame {
  ProcessId process = kNone;
  StringId layer = 0;
  std::optional<std::int64_t> token;
  FrameSource source = FrameSource::kTimeline;
  Verdict verdict = Verdict::kUnknown;
  Blame blame = Blame::kNobody;

  Interval span;
  // False for a doFrame that missed its vsync and left the drawing to the next.
  bool has_picture = true;
  // When the frame was meant to start, and to be finished.
  std::optional<Nanos> due;
  std::optional<Nanos> deadline;
  std::optional<Nanos> present;
  // Without FrameTimeline: when SurfaceFlinger took it, if it was judged by that.
  std::optional<Nanos> latch;
  // The time for which it was finished and due, yet SurfaceFlinger did not take it.
  Interval passed_over;
  // Since the frame before it. Missing for a dropped frame, and for the first after a pause or a gap.
  std::optional<Nanos> frame_time;
  // An index into Run::display_frames.
  std::uint32_t display_frame = kNone;

  // Choreographer#doFrame, or the engine's step that builds the frame.
  std::optional<Work> ui;
  std::optional<StateTimes> ui_states;
  // From the first DrawFrame's start to the last one's end; for a swap, the swapping thread since the last
  // swap.
  std::optional<Work> render;
  // The sum of its DrawFrame slices.
  std::optional<Nanos> render_time;

  // Tells apart the surfaces of a process that the trace does not name.
  std::uint32_t surface = 0;
  // Of a swap, or an engine's frame: nothing was due between the frame before it and its start.
  bool follows_rest = false;
  // It was done in time, but the app asked for it too late for the target.
  bool is_held_back = false;
  // What it was judged against, unless that was only its own deadline.
  Pace pace;

  // An index into App::incidents.
  std::uint32_t incident = kNone;

  bool missed() const { return verdict == Verdict::kLate || verdict == Verdict::kDropped; }
};

}  // namespace frameowl
