#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <tuple>
#include <vector>

#include "import/xctrace/tables.h"
#include "import/xctrace/thread_rows.h"

namespace frameowl::xctrace {

// A row of displayed-surfaces-interval: one frame on a display.
struct DisplayedSurface {
  // From its swap to the next, counted from the trace's start.
  Interval shown;
  std::string display;
  // Who drew it, where the label says so; else empty and 0.
  std::string process;
  std::int64_t pid = 0;

  bool operator==(const DisplayedSurface&) const = default;
};

// A row of device-display-info.
struct Display {
  std::string name;
  std::optional<std::int64_t> id;
};

// A row of time-info: where the trace's time 0 lies on the device's clock.
struct TimeBase {
  // In ticks of mach_absolute_time(), each of numerator / denominator nanoseconds.
  std::int64_t epoch_ticks = 0;
  std::int64_t numerator = 1;
  std::int64_t denominator = 1;

  // On the clock of mach_absolute_time() and CACurrentMediaTime().
  Nanos to_uptime(Nanos trace_time) const;
  bool operator==(const TimeBase&) const = default;
};

// A row of hitches or of potential-hangs.
struct Delay {
  Interval span;
  std::string process;
  std::int64_t pid = 0;
  // The hitch's potential issue, or the hang's type.
  std::string label;

  // Of a hitch: its display and swap id, which its frame's stages have too. Empty if it has no id.
  std::string swap = {};

  bool operator==(const Delay& other) const {
    return std::tie(span, process, pid, label) == std::tie(other.span, other.process, other.pid, other.label);
  }
};

// A row of one of kStageTables or kLifetimeTables.
struct FrameStage {
  Interval span;
  std::string_view table;
  std::string swap;
  // Of an app's update; else 0.
  std::int64_t pid = 0;
};

// The tables that Frameowl uses, of the last run that has rows. Lists of timed things are sorted by start,
// and a row that stands twice counts once.
struct Export {
  Tables tables;
  // That run's place in the table of contents, from 1.
  int run = 1;
  std::vector<DisplayedSurface> surfaces;
  std::vector<Display> displays;
  std::vector<TimeBase> time_bases;
  std::vector<Delay> hitches;
  std::vector<Delay> hangs;
  std::vector<FrameStage> stages;
  std::shared_ptr<ThreadRows> threads = std::make_shared<ThreadRows>();
};

Export read_export(ByteSource& source, Contents contents = {}, unsigned threads = 1);

}  // namespace frameowl::xctrace
