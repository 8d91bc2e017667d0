#pragma once

#include <optional>
#include <vector>

#include "import/dumpsys/app_reports.h"

namespace frameowl::metrics::android {

// Tells a stall of a window from a pause, by the lengths of the frames that its renderer has counted. Each
// runs from the vsync at which the frame was due, so a stall leaves one that is about as long as the stall.
class SlowFrames {
 public:
  // `asked` is when the phone was asked for it.
  void read(Nanos asked, dumpsys::FrameHistogram histogram);
  void forget() { *this = {}; }

  // Whether it has counted the frames that a poll answered at `read` shows.
  bool knows(Nanos read) const { return is_sound_ && asked_ >= read; }
  // Whether a frame took about `interval`. Each is found once.
  bool take(Nanos interval, Nanos refresh_period);

 private:
  struct Frame {
    Interval length;
    Nanos counted = 0;
  };

  std::optional<dumpsys::FrameHistogram> totals_;
  Nanos asked_ = 0;
  bool is_sound_ = false;
  std::vector<Frame> frames_;
};

}  // namespace frameowl::metrics::android
