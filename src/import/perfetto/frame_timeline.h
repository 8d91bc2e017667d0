#pragma once

#include <deque>
#include <optional>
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
  void finish(RunBuilder& builder);

 private:
  struct Start {
    Timestamp time;
    // On the same clock, if the end was the next event, as the compositor writes it.
    std::optional<std::uint64_t> end;
    std::int64_t cookie = 0;
    std::int64_t token = 0;
    std::int64_t display_token = 0;
    std::int32_t pid = 0;
    StringId layer = 0;
    std::uint32_t jank = 0;
    PresentType present = PresentType::kUnspecified;
    std::uint8_t event = 0;
    bool finished_on_time = false;
    bool composed_by_gpu = false;
  };

  void read_end(std::int64_t cookie, Timestamp time);

  std::deque<Start> starts_;
  std::vector<std::pair<std::int64_t, Timestamp>> other_ends_;
  // Until finish(), `process` holds the pid.
  std::vector<DisplayFrame> display_frames_;
  std::vector<SurfaceFrame> surface_frames_;
  Interval span_ = {kMaxTime, 0};
};

}  // namespace frameowl::perfetto
