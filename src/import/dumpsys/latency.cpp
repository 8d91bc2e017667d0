#include "import/dumpsys/latency.h"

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

void add_row(const LatencyFrame& row, Latency& dump) {
  if (row == LatencyFrame{}) {
    ++dump.unused;
  } else if (known_or_zero(row.present) == 0) {
    ++dump.pending;
  } else {
    dump.frames.push_back({known_or_zero(row.desired), row.present, known_or_zero(row.ready)});
  }
}

}  // namespace

std::vector<Latency> parse_latency(std::string_view text) {
  std::vector<Latency> dumps;
  while (!text.empty()) {
    const std::string_view line = trim_front(take_line(text));
    if (const auto period = to_number<Nanos>(line); period && is_refresh_period(*period)) {
      dumps.push_back({.refresh_period = *period});
    } else if (const auto row = parse_row(line)) {
      if (dumps.empty()) dumps.emplace_back();
      add_row(*row, dumps.back());
    }
  }
  return dumps;
}

}  // namespace frameowl::dumpsys
