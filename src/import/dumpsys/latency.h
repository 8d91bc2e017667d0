#pragma once

#include <cstddef>
#include <string_view>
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

// Each dump in the text; a line that holds only a refresh period starts one. Other lines are skipped.
std::vector<Latency> parse_latency(std::string_view text);

}  // namespace frameowl::dumpsys
