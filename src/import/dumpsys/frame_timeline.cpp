#include "import/dumpsys/frame_timeline.h"

#include <cmath>
#include <optional>
#include <vector>

#include "import/dumpsys/text.h"

namespace frameowl::dumpsys {
namespace {

// Thirty years.
constexpr double kLongestUptimeMs = 1e12;

// 0 for "N/A".
Nanos printed_ms(std::string_view text) {
  const std::optional<double> ms = to_real(trim(text));
  return ms && *ms > 0 && *ms < kLongestUptimeMs ? std::llround(*ms * kMillisecond) : 0;
}

// Of "Actual | START | END | PRESENT".
Nanos timeline_cell(std::string_view line, std::size_t column) {
  const std::vector<std::string_view> cells = split(line, "|");
  return column < cells.size() ? printed_ms(cells[column]) : 0;
}

// Of "Layer - TX - NAME [*]", where the star marks a jank.
std::optional<std::string_view> layer_named_in(std::string_view line) {
  if (!take_prefix(line, "Layer - ")) return std::nullopt;
  take_prefix(line, "TX - ");
  if (line.ends_with(" [*]")) line.remove_suffix(4);
  return line;
}

struct TimelineLayerFrame {
  std::string_view layer;
  bool is_buffer = false;
  bool is_shown = false;
  Nanos ready = 0;
};

struct TimelineDisplayFrame {
  Nanos period = 0;
  Nanos expected = 0;
  Nanos present = 0;
  // Between those two.
  Nanos distance = 0;
  std::vector<TimelineLayerFrame> parts;

  void add_line(std::string_view line) {
    if (const auto layer = layer_named_in(line)) {
      parts.push_back({*layer});
    } else if (!parts.empty()) {
      parts.back().is_buffer |= line == "Is Buffer?: 1";
      parts.back().is_shown |= line == "Present State : Presented";
      if (line.starts_with("Actual")) parts.back().ready = timeline_cell(line, 2);
    } else if (take_prefix(line, "Vsync Period:")) {
      period = printed_ms(line);
    } else if (take_prefix(line, "Present delta:")) {
      distance = printed_ms(line);
    } else if (line.starts_with("Expected")) {
      expected = timeline_cell(line, 3);
    } else if (line.starts_with("Actual")) {
      present = timeline_cell(line, 3);
    }
  }
};

}  // namespace

Latency TimelineDump::frames_of(std::string_view layer) const {
  const auto found = layers.find(layer);
  return found != layers.end() ? found->second : Latency{.refresh_period = refresh_period};
}

TimelineDump parse_frame_timeline(std::string_view text) {
  std::vector<TimelineDisplayFrame> frames;
  for (const std::string_view line : trimmed_lines(text)) {
    if (line.starts_with("Display Frame ")) {
      frames.emplace_back();
    } else if (!frames.empty()) {
      frames.back().add_line(line);
    }
  }
  TimelineDump dump{.display_frames = frames.size()};
  // All times count from a start that is not printed. But the newest frame's present time is still 0, as it
  // is filled in at the next composition, so its distance is the expected time on the phone's clock.
  Nanos start = 0;
  for (const TimelineDisplayFrame& frame : frames) {
    if (frame.present != 0 || frame.expected == 0 || frame.distance <= frame.expected + kSecond) continue;
    if (frame.period < kMillisecond || frame.period > kSecond) continue;
    start = frame.distance - frame.expected;
    dump.refresh_period = frame.period;
  }
  if (start == 0) return dump;
  for (const TimelineDisplayFrame& frame : frames) {
    for (const TimelineLayerFrame& part : frame.parts) {
      if (!part.is_buffer || !part.is_shown) continue;
      Latency& rows = dump.layers[std::string(part.layer)];
      rows.refresh_period = dump.refresh_period;
      if (frame.present != 0) {
        rows.frames.push_back({0, start + frame.present, part.ready == 0 ? 0 : start + part.ready});
      } else {
        ++rows.pending;
        if (!rows.frames.empty()) rows.blanks.push_back({.after = rows.frames.size()});
      }
    }
  }
  return dump;
}

std::string timeline_lines_of(std::string_view text, std::string_view layer) {
  std::string kept;
  bool keeps = true;
  for (const std::string_view line : trimmed_lines(text)) {
    if (line.starts_with("Display Frame ")) keeps = true;
    if (const auto named = layer_named_in(line)) keeps = *named == layer;
    if (keeps) kept.append(line).append("\n");
  }
  return kept;
}

}  // namespace frameowl::dumpsys
