#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/units.h"

// What the system keeps about an app, and tells without a word to the app.
namespace frameowl::dumpsys {

// The count of frames by the milliseconds at which their bucket starts.
using FrameHistogram = std::map<int, std::int64_t>;

// `dumpsys graphicsstats`: how long the app's Views took over each frame, in all its processes and on all the
// days that are kept. Empty if they have drawn nothing.
FrameHistogram parse_frame_histogram(std::string_view text, std::string_view package);
// Only the lines that this reads.
std::string frame_histogram_lines(std::string_view text, std::string_view package);

struct ProcessExit {
  // ApplicationExitInfo's.
  static constexpr std::int64_t kLowMemory = 3;
  static constexpr std::int64_t kCrash = 4;
  static constexpr std::int64_t kNativeCrash = 5;
  static constexpr std::int64_t kNotResponding = 6;

  std::int64_t pid = 0;
  std::int64_t reason = 0;
  // In the phone's words, such as "USER REQUESTED, FORCE STOP".
  std::string detail;
  // The lines that it was read from.
  std::string text;
};

// `dumpsys activity exit-info PACKAGE`, from Android 11. The newest comes first.
std::vector<ProcessExit> parse_process_exits(std::string_view text);

// From the request to the first frame, in a line of `logcat -b events` about one of the app's activities.
std::optional<Nanos> parse_launch_time(std::string_view line, std::string_view package);

// `dumpsys gpu --gpuwork`, from Android 13: how long the GPUs have worked for that uid. Missing if they have
// for no uid, as with a driver that does not tell.
std::optional<Nanos> parse_gpu_work(std::string_view text, std::int64_t uid);

// A line of `logcat -v epoch -v usec -v uid`.
struct LogEntry {
  // Since 1970, on the phone's clock.
  Nanos time = 0;
  // 0 for the system's users that have names.
  std::int64_t uid = 0;
  // As "W Tag: text".
  std::string text;
};

std::optional<LogEntry> parse_log_entry(std::string_view line);
// "SECONDS.FRACTION".
std::optional<Nanos> parse_epoch(std::string_view word);

}  // namespace frameowl::dumpsys
