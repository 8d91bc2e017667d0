#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "model/present.h"
#include "model/thread.h"

namespace frameowl {

// A frame of Android's UI renderer, as a row of framestats gives it.
struct RenderedFrame {
  std::int64_t flags = 0;
  std::optional<std::int64_t> vsync_id;
  // The moments at which its stages began, in their order; 0 where the row has none.
  Nanos intended_vsync = 0;
  Nanos input = 0;
  Nanos animation = 0;
  Nanos layout = 0;
  Nanos draw = 0;
  Nanos sync_queued = 0;
  Nanos sync = 0;
  Nanos commands = 0;
  Nanos swap = 0;
  Nanos completed = 0;
  // These came with later versions of Android.
  std::optional<Nanos> dequeue_time;
  std::optional<Nanos> gpu_completed;
  std::optional<Nanos> deadline;
  std::optional<Nanos> period;
  std::optional<Nanos> present;
};

// A window, a layer or a display, with its frames as the phone listed them. Each list is in order of time.
struct Surface {
  ProcessId process = kNone;
  // Where an app's layers take turns, marks of the kind "layer" name them instead.
  StringId name = 0;
  // Its frames are those of the whole display, whichever app drew them.
  bool is_display = false;
  // The display's refresh period, if the file gives only one.
  std::optional<Nanos> period;
  std::vector<Present> presents;
  std::vector<RenderedFrame> rendered;
};

}  // namespace frameowl
