#pragma once

#include <vector>

#include "import/perfetto/clocks.h"
#include "model/assembly/run_builder.h"

namespace frameowl::perfetto {

// FrameTimeline has an expected and an actual slice for each frame. A slice's start and end are two
// packets with the same cookie, in any order. A frame that never ends is left out.
class FrameTimelineReader {
 public:
  void read(std::string_view event, Timestamp time, RunBuilder& builder);
  // Returns how many events had a time that cannot be placed. Needs no builder, so it can run beside one.
  std::uint64_t pair(const Clocks& clocks);
  // After pair() and RunBuilder::assemble.
  void finish(RunBuilder& builder) const;

 private:
  struct Start {
    Timestamp time;
    std::int64_t cookie = 0;
    std::int32_t pid = 0;
    bool is_surface = false;
    bool is_actual = false;
    SurfaceFrame frame;
  };

  // After pair(), only the actual frames that ended.
  std::vector<Start> starts_;
  std::vector<std::pair<std::int64_t, Timestamp>> ends_;
  Interval span_ = {kMaxTime, 0};
};

}  // namespace frameowl::perfetto
