#include "import/dumpsys/framestats.h"

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>
#include <vector>

#include "import/dumpsys/text.h"

namespace frameowl::dumpsys {
namespace {

// Every version has those up to kCompleted.
enum Column : std::uint8_t {
  kFlags,
  kIntendedVsync,
  kInput,
  kAnimation,
  kLayout,
  kDraw,
  kSyncQueued,
  kSync,
  kCommands,
  kSwap,
  kCompleted,
  kVsyncId,
  kDequeue,
  kGpuCompleted,
  kDeadline,
  kInterval,
  kStartTime,
  kPresent
};
constexpr std::array<std::string_view, kPresent + 1> kNames = {"Flags",
                                                               "IntendedVsync",
                                                               "HandleInputStart",
                                                               "AnimationStart",
                                                               "PerformTraversalsStart",
                                                               "DrawStart",
                                                               "SyncQueued",
                                                               "SyncStart",
                                                               "IssueDrawCommandsStart",
                                                               "SwapBuffers",
                                                               "FrameCompleted",
                                                               "FrameTimelineVsyncId",
                                                               "DequeueBufferDuration",
                                                               "GpuCompleted",
                                                               "FrameDeadline",
                                                               "FrameInterval",
                                                               "FrameStartTime",
                                                               "DisplayPresentTime"};

// No cell is empty or holds a blank, so any separator that a spreadsheet may have put in will do.
std::vector<std::string_view> cells_of(std::string_view line) {
  constexpr std::string_view kSeparators = ",;\t \"";
  std::vector<std::string_view> cells;
  for (std::size_t from = line.find_first_not_of(kSeparators); from != kNotFound;) {
    const std::size_t to = line.find_first_of(kSeparators, from);
    cells.push_back(line.substr(from, to - from));
    from = line.find_first_not_of(kSeparators, to);
  }
  return cells;
}

std::optional<Nanos> if_from(Nanos earliest, Nanos time) {
  return time > 0 && time >= earliest ? std::optional(time) : std::nullopt;
}

std::optional<Nanos> if_within(Nanos earliest, Nanos length, std::optional<Nanos> time) {
  return time && *time - earliest <= length ? if_from(earliest, *time) : std::nullopt;
}

// Rows are slots of a ring. What has not happened yet shows an earlier frame's value, or stray memory.
void forget_false_times(RenderedFrame& frame) {
  constexpr Nanos kLongestFrame = 3600 * kSecond;
  // A GPU that takes longer is reset.
  constexpr Nanos kLongestFinish = 10 * kSecond;
  Nanos latest = frame.intended_vsync;
  for (Nanos* const time : {&frame.input, &frame.animation, &frame.layout, &frame.draw, &frame.sync_queued,
                            &frame.sync, &frame.commands, &frame.swap}) {
    *time = if_within(frame.intended_vsync, kLongestFrame, *time).value_or(0);
    latest = std::max(latest, *time);
  }
  frame.completed = if_within(latest, kLongestFinish, frame.completed).value_or(0);
  frame.gpu_completed =
      if_within(std::max(frame.intended_vsync, frame.commands), kLongestFinish, frame.gpu_completed);
  frame.present = if_within(latest, kLongestFinish, frame.present);
  frame.deadline = if_within(frame.intended_vsync + 1, kLongestFrame, frame.deadline);
}

}  // namespace

std::optional<FramestatsLayout> FramestatsLayout::of(std::string_view header) {
  static_assert(kNames.size() == kKnownColumns);
  if (!contains(header, "ntended") && !contains(header, "NTENDED")) return std::nullopt;
  const std::vector<std::string_view> cells = cells_of(header);
  FramestatsLayout layout;
  layout.width_ = cells.size();
  for (std::size_t column = 0; column < kKnownColumns; ++column) {
    const auto found = std::ranges::find_if(
        cells, [&](std::string_view cell) { return boost::iequals(cell, kNames[column]); });
    if (found != cells.end()) layout.places_[column] = found - cells.begin();
    if (found == cells.end() && column <= kCompleted) return std::nullopt;
  }
  return layout;
}

bool FramestatsLayout::is_row(std::string_view line) const {
  const std::vector<std::string_view> cells = cells_of(line);
  const std::size_t numbers =
      std::ranges::count_if(cells, [](std::string_view cell) { return to_number<Nanos>(cell).has_value(); });
  return !cells.empty() && (is_digit(cells[0][0]) || 2 * numbers > width_);
}

std::optional<RenderedFrame> FramestatsLayout::parse_row(std::string_view line) const {
  const std::vector<std::string_view> cells = cells_of(line);
  if (cells.size() != width_) return std::nullopt;
  std::array<Nanos, kKnownColumns> values = {};
  for (std::size_t column = 0; column < kKnownColumns; ++column) {
    if (!places_[column]) continue;
    const std::optional<Nanos> value = to_number<Nanos>(cells[*places_[column]]);
    if (!value) return std::nullopt;
    // -1 and the largest integer stand for unknown, as 0 does.
    values[column] = *value > 0 && *value <= kMaxTime ? *value : 0;
  }
  // Android 12 to 15 print these two under each other's name.
  const Nanos period = std::min(values[kInterval], values[kStartTime]);
  RenderedFrame frame = {.flags = values[kFlags],
                         .vsync_id = if_from(0, values[kVsyncId]),
                         .intended_vsync = values[kIntendedVsync],
                         .input = values[kInput],
                         .animation = values[kAnimation],
                         .layout = values[kLayout],
                         .draw = values[kDraw],
                         .sync_queued = values[kSyncQueued],
                         .sync = values[kSync],
                         .commands = values[kCommands],
                         .swap = values[kSwap],
                         .completed = values[kCompleted],
                         .dequeue_time = if_from(0, values[kDequeue]),
                         .gpu_completed = values[kGpuCompleted],
                         .deadline = values[kDeadline],
                         .period = period <= kSecond ? if_from(kMillisecond, period) : std::nullopt,
                         .present = values[kPresent]};
  forget_false_times(frame);
  return frame;
}

}  // namespace frameowl::dumpsys
