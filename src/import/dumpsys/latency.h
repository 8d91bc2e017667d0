#pragma once

#include <cstddef>
#include <string_view>
#include <utility>
#include <vector>

#include "base/units.h"

// `dumpsys SurfaceFlinger --latency LAYER`: a layer's last frames. Times are on the phone's monotonic clock.
namespace frameowl::dumpsys {

// SurfaceFlinger prints this many rows, oldest first.
constexpr std::size_t kLatencyRows = 127;
// Some builds of Android 16 print only the layer's part in this many of the display's last frames.
constexpr std::size_t kShortHistoryFrames = 64;

struct LatencyFrame {
  // When the app asked for it to be shown, and when its drawing ended. 0 where the phone does not say.
  Nanos desired = 0;
  Nanos present = 0;
  Nanos ready = 0;

  bool operator==(const LatencyFrame&) const = default;
};

struct Latency {
  // The display's, at the time of the dump. 0 if that line is not there.
  Nanos refresh_period = 0;
  // The rows that have a present time, as printed.
  std::vector<LatencyFrame> frames;
  // Rows of zeros: the layer has not yet had kLatencyRows frames.
  std::size_t unused = 0;
  // Rows of frames that have not reached the screen, or never did.
  std::size_t pending = 0;
  // Rows that cannot be read, or cannot be true: each one's line, and how many of `frames` stand before it.
  struct Damage {
    std::uint64_t line = 0;
    std::size_t after = 0;
    // It has other times, and 0 for its present: in a short history, that is a frame that was dropped.
    bool never_shown = false;
  };
  std::vector<Damage> damaged;
  // Those of `unused` and `pending` that stand after a frame.
  std::vector<Damage> blanks;
  // Of its refresh period.
  std::uint64_t line = 0;

  // 0 if the phone knows no layer of that name.
  std::size_t rows() const { return frames.size() + unused + pending + damaged.size(); }
  bool has_short_history() const { return unused == 0 && rows() < kLatencyRows - 1; }
  // How soon a frame can leave the dump.
  Nanos least_history() const {
    return refresh_period * static_cast<Nanos>(has_short_history() ? kShortHistoryFrames : kLatencyRows);
  }
};

// A panel with adaptive refresh ticks faster than it can show frames, and the first line is its tick. This is
// the least time between two frames by the period of that tick, from `dumpsys SurfaceFlinger --displays`.
using AdaptiveModes = std::vector<std::pair<Nanos, Nanos>>;
AdaptiveModes parse_adaptive_modes(std::string_view text);
Nanos shortest_frame_time(Nanos first_line, const AdaptiveModes& modes);

// Each dump in the text; a line that holds only a refresh period starts one. Other lines are skipped.
std::vector<Latency> parse_latency(std::string_view text);

}  // namespace frameowl::dumpsys
