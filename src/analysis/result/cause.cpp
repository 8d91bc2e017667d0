#include "analysis/result/cause.h"

#include <algorithm>
#include <array>

namespace frameowl {
namespace {

constexpr std::array<CauseInfo, kCauseCount> kCauses = {{
    {"ui-work", "Work on the UI thread", "Do less in each frame, or move the work to another thread."},
    {"render-work", "Work on the render thread",
     "Draw less: fewer and simpler paths, clips, shadows and offscreen layers."},
    {"shader-compile", "Compiling shaders",
     "Draw each effect once before it is needed, or ship a shader cache."},
    {"texture-upload", "Uploading textures",
     "Decode images at the size shown, as hardware bitmaps, or call prepareToDraw() early."},
    {"binder", "Waiting for another process", "Make the call on a background thread, or cache its answer."},
    {"lock", "Waiting for another thread",
     "Hold the lock for less time, and never wait for a result on the UI thread."},
    {"gc", "Garbage collection", "Allocate less while drawing, and reuse objects and buffers."},
    {"io", "Waiting for storage", "Read files, preferences and databases ahead of time, on another thread."},
    {"jit", "Loading and compiling code", "Ship a Baseline Profile, and measure a release build."},
    {"sleep", "Sleeping", "Remove the sleep or timed wait; post a delayed message instead."},
    {"cpu-contention", "Waiting for a CPU",
     "Run fewer threads at once, or lower the priority of background work."},
    {"slow-cpu", "Running on a slow CPU",
     "Check for heat and battery saver; report the work to the Performance Hint API."},
    {"buffer-wait", "Waiting for a free buffer", "Pace frames to the display, and shorten the GPU's work."},
    {"gpu", "Waiting for the GPU", "Cut overdraw, blur and shader cost, or lower the resolution."},
    {"compositor", "The system's compositor",
     "Mostly not the app's fault; fewer overlapping layers can help."},
    {"memory-pressure", "Reclaiming memory", "Use less memory, and release caches in onTrimMemory()."},
    {"unknown", "Not known", "This file cannot tell. If other data could, the notes say how to get it."},
}};

constexpr std::array<CauseInfo, kUiPhaseCount> kPhases = {{
    {"other", "Work on the UI thread", "Move the work to another thread, or split it across frames."},
    {"input", "Handling input", "Keep touch and click handlers short; hand their work to another thread."},
    {"animation", "Animating", "Keep animation callbacks short, and animate properties that need no layout."},
    {"recomposition", "Recomposing",
     "Read state as late as possible, keep parameters stable, and remember results."},
    {"inflation", "Inflating views",
     "Flatten the layout, defer parts with ViewStub, or inflate ahead of time."},
    {"layout", "Measuring and laying out",
     "Flatten the hierarchy, lay out lazily, and avoid measuring twice."},
    {"draw", "Recording drawing", "Keep onDraw() free of allocation and computing; invalidate less."},
    {"list", "Binding list items",
     "Keep binding cheap: reuse item views, and prepare their data beforehand."},
}};

}  // namespace

const CauseInfo& info_of(Cause cause) { return kCauses[static_cast<std::size_t>(cause)]; }
const CauseInfo& info_of(UiPhase phase) { return kPhases[static_cast<std::size_t>(phase)]; }

std::vector<Cause> causes_besides(const std::vector<Cause>& left_out) {
  std::vector<Cause> causes;
  for (std::size_t index = 0; index < static_cast<std::size_t>(Cause::kUnknown); ++index) {
    const auto cause = static_cast<Cause>(index);
    if (std::ranges::count(left_out, cause) == 0) causes.push_back(cause);
  }
  return causes;
}

}  // namespace frameowl
