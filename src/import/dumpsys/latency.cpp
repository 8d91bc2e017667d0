#include "import/dumpsys/latency.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "import/dumpsys/text.h"

namespace frameowl::dumpsys {
namespace {

// From 1 to 1000 Hz.
bool is_refresh_period(Nanos value) { return value >= kMillisecond && value <= kSecond; }

// A fence that has not signalled prints as the largest integer, and a broken one as -1.
Nanos known_or_zero(Nanos time) { return time > 0 && time <= kMaxTime ? time : 0; }

std::optional<LatencyFrame> parse_row(std::string_view line) {
  const auto desired = to_number<Nanos>(take_word(line));
  const auto present = to_number<Nanos>(take_word(line));
  const auto ready = to_number<Nanos>(line);
  if (!desired || !present || !ready) return std::nullopt;
  return LatencyFrame{*desired, *present, *ready};
}

// A frame is not shown before it is drawn. A digit too many or too few is off by far more than these margins.
bool is_impossible(const LatencyFrame& row) {
  const Nanos present = known_or_zero(row.present);
  const Nanos ready = known_or_zero(row.ready);
  const Nanos latest = std::max(ready, known_or_zero(row.desired));
  return present > 0 && (present + kSecond < ready || (latest > kSecond && present / 5 > latest));
}

// Other than a prompt or a date between two polls.
bool is_part_of_a_row(std::string_view line) {
  constexpr std::ptrdiff_t kLeastDigits = 20;
  const std::ptrdiff_t digits = std::ranges::count_if(line, is_digit);
  return digits >= kLeastDigits && 5 * digits >= 4 * std::ssize(line);
}

void add_row(const LatencyFrame& row, std::uint64_t line, Latency& dump) {
  if (known_or_zero(row.present) == 0 && !dump.frames.empty())
    dump.blanks.push_back({line, dump.frames.size(), row.present == 0 && row != LatencyFrame{}});
  if (row == LatencyFrame{}) {
    ++dump.unused;
  } else if (known_or_zero(row.present) == 0) {
    ++dump.pending;
  } else {
    dump.frames.push_back({known_or_zero(row.desired), row.present, known_or_zero(row.ready)});
  }
}

}  // namespace

AdaptiveModes parse_adaptive_modes(std::string_view text) {
  AdaptiveModes modes;
  for (const std::string_view line : trimmed_lines(text)) {
    const auto number_after = [&](std::string_view label) {
      const std::size_t at = line.find(label);
      const std::string_view rest = at == kNotFound ? "" : line.substr(at + label.size());
      return to_real(rest.substr(0, rest.find_first_of(" ,}"))).value_or(0);
    };
    const double hertz = number_after("vsyncRate=");
    const double shortest = number_after("minFrameIntervalNs=");
    if (hertz >= 1 && shortest >= kMillisecond && shortest <= kSecond)
      modes.emplace_back(std::llround(kSecond / hertz), std::llround(shortest));
  }
  return modes;
}

Nanos shortest_frame_time(Nanos first_line, const AdaptiveModes& modes) {
  for (const auto& [tick, shortest] : modes) {
    if (std::abs(tick - first_line) < first_line / 100) return std::max(first_line, shortest);
  }
  return first_line;
}

std::vector<Latency> parse_latency(std::string_view text) {
  std::vector<Latency> dumps;
  // A line that is no row was one if it stands between two rows of a dump.
  std::uint64_t stray_line = 0;
  for (std::uint64_t number = 1; !text.empty(); ++number) {
    const std::string_view line = trim_front(take_line(text));
    const bool lacks_rows = !dumps.empty() && dumps.back().rows() < kLatencyRows;
    const auto note_damage = [&](std::uint64_t at) {
      dumps.back().damaged.push_back({at, dumps.back().frames.size()});
    };
    if (const auto period = to_number<Nanos>(line); period && is_refresh_period(*period)) {
      dumps.push_back({.refresh_period = *period, .line = number});
      stray_line = 0;
    } else if (const auto row = parse_row(line)) {
      if (dumps.empty()) dumps.emplace_back();
      if (const std::uint64_t stray = std::exchange(stray_line, 0); stray != 0) note_damage(stray);
      if (is_impossible(*row)) {
        note_damage(number);
      } else {
        add_row(*row, number, dumps.back());
      }
    } else if (lacks_rows && is_part_of_a_row(line) && !text.empty()) {
      note_damage(number);
    } else if (lacks_rows && !line.empty() && dumps.back().rows() > 0 && stray_line == 0) {
      stray_line = number;
    }
  }
  return dumps;
}

}  // namespace frameowl::dumpsys
