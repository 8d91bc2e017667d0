#pragma once

#include <fmt/format.h>

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/units.h"

// Made-up dumps, in the layouts of real ones.
namespace frameowl::test {

constexpr Nanos kBoot = 500 * kSecond;
constexpr Nanos kVsync = 10 * kMillisecond;

// Each of its nine stages takes half a millisecond, unless it is given more.
struct DumpedFrame {
  int vsync = 0;
  Nanos layout = 0;
  Nanos late_start = 0;
  int flags = 0;
  bool finished = true;
};

// 14 columns are Android 6's, 16 are 7's, 17 are 11's, 22 are 12's, 23 are 13's and 24 are 16's.
inline std::string framestats_header(int columns) {
  if (columns <= 17) {
    return fmt::format(
        "Flags,IntendedVsync,Vsync,OldestInputEvent,NewestInputEvent,HandleInputStart,AnimationStart,"
        "PerformTraversalsStart,DrawStart,SyncQueued,SyncStart,IssueDrawCommandsStart,SwapBuffers,"
        "FrameCompleted,{}{}",
        columns > 14 ? "DequeueBufferDuration,QueueBufferDuration," : "",
        columns > 16 ? "GpuCompleted," : "");
  }
  return fmt::format(
      "Flags,FrameTimelineVsyncId,IntendedVsync,Vsync,InputEventId,HandleInputStart,AnimationStart,"
      "PerformTraversalsStart,DrawStart,FrameDeadline,{},SyncQueued,SyncStart,IssueDrawCommandsStart,"
      "SwapBuffers,"
      "FrameCompleted,DequeueBufferDuration,QueueBufferDuration,GpuCompleted,SwapBuffersCompleted,"
      "DisplayPresentTime,{}",
      columns < 24 ? "FrameInterval,FrameStartTime" : "FrameStartTime,FrameInterval,WorkloadTarget",
      columns > 22 ? "CommandSubmissionCompleted," : "");
}

inline std::string framestats_row(const DumpedFrame& frame, int columns) {
  constexpr Nanos kStage = kMillisecond / 2;
  const Nanos vsync = kBoot + frame.vsync * kVsync;
  const Nanos input = vsync + kStage + frame.late_start;
  const Nanos draw = input + 3 * kStage + frame.layout;
  const Nanos done = frame.finished ? draw + 5 * kStage : kBoot - kSecond;
  std::vector<Nanos> cells = {frame.flags,        vsync, vsync, INT64_MAX, 0, input, input + kStage,
                              input + 2 * kStage, draw};
  if (columns > 17) {
    cells[1] = 1000 + frame.vsync;
    cells[3] = vsync;
    cells.insert(cells.end(), {vsync + kVsync, input, kVsync});
  }
  if (columns == 24) cells.push_back(kVsync);
  cells.insert(cells.end(), {draw + kStage, draw + 2 * kStage, draw + 3 * kStage, draw + 4 * kStage, done,
                             100, 100, done, done, 0, done});
  cells.resize(columns);
  return fmt::format("{},", fmt::join(cells, ","));
}

inline std::string framestats_of(const std::vector<DumpedFrame>& frames, int columns = 23,
                                 std::string_view window = "Main") {
  std::string text = fmt::format(
      "\tcom.owl/com.owl.{}/android.view.ViewRootImpl@1a (visibility=0)\n"
      "Window: com.owl/com.owl.{}\nStats since: 7ns\nTotal frames rendered: 999\n"
      "---PROFILEDATA---\n{}\n",
      window, window, framestats_header(columns));
  for (const DumpedFrame& frame : frames) text += framestats_row(frame, columns) + "\n";
  return text + "---PROFILEDATA---\n\n";
}

inline std::vector<DumpedFrame> steady_frames(int from, int to) {
  std::vector<DumpedFrame> frames;
  for (int vsync = from; vsync < to; ++vsync) frames.push_back({vsync});
  return frames;
}

// The janky ones took 800 ms, and the others 5.
inline std::string summary_of(int frames, int janky, int since = 1,
                              std::string_view process = "42 [com.owl]") {
  return fmt::format(
      "Applications Graphics Acceleration Info:\nUptime: 600000 Realtime: 600000\n\n"
      "** Graphics info for pid {} **\n\nStats since: {}ns\nTotal frames rendered: {}\nJanky frames: {} "
      "(1,00%)\n"
      "50th percentile: 5ms\n99th percentile: 800ms\nNumber Slow UI thread: {}\nHISTOGRAM: 5ms={} 800ms={}\n"
      "GPU HISTOGRAM: 1ms=3\n\nProfile data in ms:\n\n",
      process, since, frames, janky, janky, frames - janky, janky);
}

// The last 127 of the presents, as SurfaceFlinger prints them.
inline std::string latency_of(std::span<const Nanos> presents) {
  std::string text = fmt::format("{}\n", kVsync);
  for (std::size_t unused = presents.size(); unused < 127; ++unused) text += "0\t0\t0\n";
  for (const Nanos time : presents.last(std::min<std::size_t>(presents.size(), 127)))
    text += fmt::format("{}\t{}\t{}\n", time - 9, time, time - 5);
  return text + "\n";
}

}  // namespace frameowl::test
