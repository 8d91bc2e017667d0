#pragma once

#include <optional>
#include <string_view>

#include "live/ios/context.h"

namespace frameowl::metrics::ios {

// The kernel trace's swaps, as the presents of the app in front.
class Display {
 public:
  explicit Display(Context& context) : context_(context), frames_(context.projector.frames()) {}

  void started(Nanos time);
  void stopped(Nanos time, std::string_view why);
  void target_moved(Nanos time) { update(time); }
  void feed(const RawEvent& event);
  // The phone answered when its clock read this, so it has sent the swaps that are old enough.
  void phone_answered(Nanos device_time);
  // Tells a still screen from a phone whose swaps have other names.
  void compare_with(Nanos time, double core_animation_fps);

 private:
  // Of one start of the trace.
  struct Stream {
    std::optional<std::uint64_t> sequence;
    // The kind of swap that is counted, with its phase.
    std::optional<std::int64_t> swap_id;
    // All up to here has arrived, as far as is known.
    Nanos known_until = 0;
    // On the phone's clock.
    Nanos answered_at = -kMaxTime;
    Nanos delivery = 400 * kMillisecond;
    int frames_without_swaps = 0;
  };

  void update(Nanos time);
  void choose_swap(const RawValue& records);
  void add_swap(Nanos device_time);

  Context& context_;
  FrameTrack& frames_;
  Stream stream_;
  // Empty while the trace runs.
  std::string_view why_ = reason::kWarmup;
};

}  // namespace frameowl::metrics::ios
