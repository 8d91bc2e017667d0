#include "analysis/frames/vsync.h"

#include <algorithm>

namespace frameowl {
namespace {

// Displays run at 24 to 500 Hz. A longer interval is a pause, and a shorter one is two events of one vsync.
constexpr Nanos kLongestPeriod = kSecond / 23;
constexpr Nanos kShortestPeriod = kSecond / 500;
constexpr std::size_t kFewestPeriods = 3;

std::vector<Nanos> ticks_of(const Trace& trace, std::string_view name) {
  std::vector<Nanos> ticks;
  for (const Counter& counter : trace.counters) {
    if (counter.kind != CounterKind::kApp || trace.strings[counter.name] != name) continue;
    for (const Sample& sample : counter.samples) ticks.push_back(sample.time);
  }
  std::ranges::sort(ticks);
  return ticks;
}

}  // namespace

Vsync::Vsync(const std::vector<Nanos>& ticks, std::size_t neighbours) : neighbours_(neighbours) {
  for (std::size_t i = 1; i < ticks.size(); ++i) {
    const Nanos length = ticks[i] - ticks[i - 1];
    if (length >= kShortestPeriod && length <= kLongestPeriod) periods_.push_back({ticks[i - 1], length});
  }
  if (periods_.size() < kFewestPeriods) periods_.clear();
}

Vsync Vsync::of_display(const Trace& trace) {
  for (const std::string_view name : {"VSYNC-app", "VSYNC", "VSYNC-sf"}) {
    std::vector<Nanos> ticks = ticks_of(trace, name);
    Vsync vsync(ticks, 9);
    if (name != "VSYNC-sf") vsync.app_ticks_ = std::move(ticks);
    if (vsync.is_measured()) return vsync;
  }
  std::vector<Nanos> presents;
  for (const DisplayFrame& frame : trace.display_frames) {
    if (frame.expected) presents.push_back(frame.expected->end);
  }
  return from_events(std::move(presents));
}

Vsync Vsync::from_events(std::vector<Nanos> times) {
  std::ranges::sort(times);
  return {times, 61};
}

// The median of the nearby intervals, leaving out those that skipped a vsync.
std::optional<Nanos> Vsync::period_at(Nanos time) const {
  if (periods_.empty()) return std::nullopt;
  const std::size_t count = std::min(neighbours_, periods_.size());
  const std::size_t centre = std::ranges::lower_bound(periods_, time, {}, &Period::time) - periods_.begin();
  const std::size_t first = std::min(centre - std::min(centre, count / 2), periods_.size() - count);
  std::vector<Nanos> lengths(count);
  for (std::size_t i = 0; i < count; ++i) lengths[i] = periods_[first + i].length;
  std::ranges::sort(lengths);
  const auto single = std::ranges::upper_bound(lengths, lengths[count / 3] * 3 / 2) - lengths.begin();
  return lengths[single / 2];
}

std::optional<Nanos> Vsync::app_tick_before(Nanos time) const {
  const auto after = std::ranges::upper_bound(app_ticks_, time);
  if (after == app_ticks_.begin() || time - *std::prev(after) > period_at(time).value_or(0))
    return std::nullopt;
  return *std::prev(after);
}

}  // namespace frameowl
