#pragma once

#include <optional>
#include <string_view>

#include "live/ios/context.h"
#include "live/ios/gauge_check.h"
#include "model/live/screen.h"

namespace frameowl::metrics::ios {

// The kernel trace's swaps, as the presents of the app in front.
class Display {
 public:
  Display(Context& context, const Plan& plan);

  void started(Nanos time);
  void stopped(Nanos time, std::string_view why);
  void target_moved(Nanos time) { update(time); }
  void feed(const RawEvent& event);
  // The phone answered when its clock read this, so it has sent the swaps that are old enough.
  void phone_answered(Nanos device_time);
  // Tells a still screen from a phone whose swaps have other names, or do not mean frames.
  void compare_with(const RawEvent& gauge, double core_animation_fps);
  void add_cpu_use(Interval stretch, double percent) { stream_.screen.add_cpu_use(stretch, percent); }
  // The recording ends at `time`; and then the phone has handed over all its swaps up to it.
  void ending(Nanos time) { end_ = time; }
  void drained();
  // After the last event.
  void finish();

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
    kdebug::Screen screen;
  };

  void update(Nanos time);
  void choose_swap(const RawValue& records);
  void add_swap(const kdebug::Record& record, Nanos device_time);
  void lose(Interval stretch, std::string_view why = reason::kEventsLost);
  // Hands on the frames of which all is known, given the records up to `horizon` on the phone's clock.
  void release(Nanos horizon);
  void complete_until(Nanos time);
  void mark_rest();

  Context& context_;
  FrameTrack& frames_;
  // By frame-lag.v1, each record of a swap is a frame, and nothing checks or explains them.
  bool takes_swaps_as_they_are_;
  GaugeCheck check_;
  Stream stream_;
  std::optional<Nanos> end_;
  bool is_watching_ = false;
  // Empty while the trace runs.
  std::string_view why_ = reason::kWarmup;
};

}  // namespace frameowl::metrics::ios
