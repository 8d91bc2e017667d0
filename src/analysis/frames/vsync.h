#pragma once

#include <optional>
#include <vector>

#include "model/run.h"

namespace frameowl {

// The display's rhythm, as measured from events that follow it. It can change within a trace.
class Vsync {
 public:
  // From SurfaceFlinger's vsync counters, else from FrameTimeline.
  static Vsync of_display(const Run& trace);
  // From events that skip vsyncs and come a little after them, such as an app's frame callbacks.
  static Vsync from_events(std::vector<Nanos> times);

  // Missing unless it was measured near `time`, or the file states it.
  std::optional<Nanos> period_at(Nanos time) const;
  // The vsync that woke apps at most one period before `time`, if the trace has those.
  std::optional<Nanos> app_tick_before(Nanos time) const;
  // Whether a vsync in `span` woke no app, since none had asked for it. False if the trace has no such ticks.
  bool was_unwanted_in(Interval span) const;

 private:
  struct Period {
    Nanos time;
    Nanos length;
  };
  struct Source {
    std::vector<Period> periods;
    // How many of them make one measurement.
    std::size_t neighbours;
    // The measurement that starts with each of them. Every frame asks for one.
    std::vector<Nanos> measured;

    void measure();
    std::optional<Nanos> period_at(Nanos time) const;
  };

  // `ticks` are sorted.
  void add_source(const std::vector<Nanos>& ticks, std::size_t neighbours);

  // Best first.
  std::vector<Source> sources_;
  std::vector<Nanos> app_ticks_;
  std::optional<Nanos> stated_;
};

}  // namespace frameowl
