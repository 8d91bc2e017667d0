#pragma once

#include <optional>
#include <vector>

#include "model/trace.h"

namespace frameowl {

// The display's rhythm, as measured from events that follow it. It can change within a trace.
class Vsync {
 public:
  // From SurfaceFlinger's vsync counters, else from FrameTimeline. Has no period if the trace has neither.
  static Vsync of_display(const Trace& trace);
  // From events that skip vsyncs and come a little after them, such as an app's frame callbacks.
  static Vsync from_events(std::vector<Nanos> times);

  bool is_measured() const { return !periods_.empty(); }
  std::optional<Nanos> period_at(Nanos time) const;
  // The vsync that woke apps at most one period before `time`, if the trace has those.
  std::optional<Nanos> app_tick_before(Nanos time) const;

 private:
  struct Period {
    Nanos time;
    Nanos length;
  };

  Vsync(const std::vector<Nanos>& ticks, std::size_t neighbours);

  std::vector<Period> periods_;
  std::size_t neighbours_;
  std::vector<Nanos> app_ticks_;
};

}  // namespace frameowl
