#include "analysis/frames/cut_frame.h"

#include "model/presents.h"

namespace frameowl {

const Present* long_frame_across(std::span<const Present> all, Nanos time) {
  const std::span<const Present> later = presents_in(all, {time, kMaxTime});
  if (later.empty() || !has_frame_time(later[0]) || later[0].time - *later[0].frame_time >= time)
    return nullptr;
  // With too few frames before it, its length alone decides.
  const JankClass found = judge_before(all, later)
                              .judge(later[0].frame_time.get())
                              .value_or(classify_jank(*later[0].frame_time, 0));
  return found > JankClass::kSmooth ? later.data() : nullptr;
}

}  // namespace frameowl
