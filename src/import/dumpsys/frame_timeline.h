#pragma once

#include <map>
#include <string>
#include <string_view>

#include "import/dumpsys/latency.h"

// `dumpsys SurfaceFlinger --frametimeline -all`, from Android 12: the display's last 64 frames, each with the
// frames of the layers that it showed.
namespace frameowl::dumpsys {

// For `grep -E`: the lines that are read.
constexpr std::string_view kTimelineLines =
    "^(Number of|Display Frame|Vsync Period|Present delta:|Expected)|Actual|Layer - |Is Buffer|Present State";
// Its times are printed to 10 µs, from a start that moves, so a frame differs by up to this in two dumps.
constexpr Nanos kTimelineRounding = 50 * kMicrosecond;

struct TimelineDump {
  std::size_t display_frames = 0;
  // 0 if the dump does not tell its times on the phone's clock. It then has no layers.
  Nanos refresh_period = 0;
  // As `--latency` would give them.
  std::map<std::string, Latency, std::less<>> layers;

  // Without rows for a layer that has shown nothing in that time.
  Latency frames_of(std::string_view layer) const;
};

TimelineDump parse_frame_timeline(std::string_view text);

// The text without the frames of other layers.
std::string timeline_lines_of(std::string_view text, std::string_view layer);

}  // namespace frameowl::dumpsys
