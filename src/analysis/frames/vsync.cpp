#include "analysis/frames/vsync.h"

#include <algorithm>
#include <utility>

#include "base/seek.h"

namespace frameowl {
namespace {

// Displays run at 24 to 500 Hz. A longer interval is a pause, and a shorter one is two events of one vsync.
constexpr Nanos kLongestPeriod = kSecond / 23;
constexpr Nanos kShortestPeriod = kSecond / 500;
constexpr std::size_t kFewestPeriods = 3;
constexpr std::size_t kExactNeighbours = 9;
constexpr std::size_t kLooseNeighbours = 61;
// A display changes its rate after a moment without touches or frames.
constexpr Nanos kReach = 2 * kSecond;

std::vector<Nanos> ticks_of(const Run& trace, std::string_view name) {
  std::vector<Nanos> ticks;
  for (const Counter& counter : trace.counters) {
    if (counter.kind != CounterKind::kApp || trace.strings[counter.name] != name) continue;
    for (const CounterSample& sample : counter.samples) ticks.push_back(sample.time);
  }
  if (!std::ranges::is_sorted(ticks)) std::ranges::sort(ticks);
  return ticks;
}

// The median, leaving out the intervals that skipped a vsync.
Nanos usual_of(std::span<const Nanos> sorted) {
  const Nanos longest_single = sorted[sorted.size() / 3] * 3 / 2;
  return sorted[(std::ranges::upper_bound(sorted, longest_single) - sorted.begin()) / 2];
}

}  // namespace

void Vsync::add_source(const std::vector<Nanos>& ticks, std::size_t neighbours) {
  Source& source = sources_.emplace_back(Source{{}, neighbours});
  for (std::size_t i = 1; i < ticks.size(); ++i) {
    const Nanos length = ticks[i] - ticks[i - 1];
    if (length >= kShortestPeriod && length <= kLongestPeriod)
      source.periods.push_back({ticks[i - 1], length});
  }
  source.measure();
}

void Vsync::Source::measure() {
  std::vector<Nanos> sorted;
  for (const Period& period : periods) {
    sorted.insert(std::ranges::upper_bound(sorted, period.length), period.length);
    if (sorted.size() < neighbours) continue;
    measured.push_back(usual_of(sorted));
    sorted.erase(std::ranges::lower_bound(sorted, periods[measured.size() - 1].length));
  }
}

Vsync Vsync::of_display(const Run& trace) {
  Vsync vsync;
  vsync.stated_ = trace.capture.refresh_period;
  vsync.app_ticks_ = ticks_of(trace, "VSYNC-app");
  if (vsync.app_ticks_.empty()) vsync.app_ticks_ = ticks_of(trace, "VSYNC");
  vsync.add_source(vsync.app_ticks_, kExactNeighbours);
  vsync.add_source(ticks_of(trace, "VSYNC-sf"), kExactNeighbours);
  std::vector<Nanos> presents;
  for (const DisplayFrame& frame : trace.display_frames) {
    if (frame.expected) presents.push_back(frame.expected->end);
  }
  if (!std::ranges::is_sorted(presents)) std::ranges::sort(presents);
  vsync.add_source(presents, kLooseNeighbours);
  return vsync;
}

Vsync Vsync::from_events(std::vector<Nanos> times) {
  Vsync vsync;
  std::ranges::sort(times);
  vsync.add_source(times, kLooseNeighbours);
  return vsync;
}

std::optional<Nanos> Vsync::Source::period_at(Nanos time) const {
  const std::size_t centre = std::ranges::lower_bound(periods, time, {}, &Period::time) - periods.begin();
  // Usually all of its neighbours are within reach.
  if (const std::size_t first = centre - neighbours / 2;
      centre >= neighbours / 2 && first < measured.size() && periods[first].time >= time - kReach &&
      periods[first + neighbours - 1].time < time + kReach)
    return measured[first];
  const std::size_t from = seek_after(periods, centre, time - kReach - 1, &Period::time);
  const std::size_t to = seek_after(periods, centre, time + kReach - 1, &Period::time);
  if (to - from < kFewestPeriods) return std::nullopt;
  const std::size_t count = std::min(neighbours, to - from);
  const std::size_t first = std::min(centre - std::min(centre - from, count / 2), to - count);
  if (count == neighbours) return measured[first];
  std::vector<Nanos> lengths(count);
  for (std::size_t i = 0; i < count; ++i) lengths[i] = periods[first + i].length;
  std::ranges::sort(lengths);
  return usual_of(lengths);
}

std::optional<Nanos> Vsync::period_at(Nanos time) const {
  for (const Source& source : sources_) {
    if (const std::optional<Nanos> period = source.period_at(time)) return period;
  }
  return stated_;
}

std::optional<Nanos> Vsync::app_tick_before(Nanos time) const {
  const auto after = std::ranges::upper_bound(app_ticks_, time);
  if (after == app_ticks_.begin() || time - *std::prev(after) > period_at(time).value_or(0))
    return std::nullopt;
  return *std::prev(after);
}

bool Vsync::was_unwanted_in(Interval span) const {
  const std::optional<Nanos> period = period_at(span.start);
  if (!period || app_ticks_.empty()) return false;
  Nanos last = span.start;
  for (auto tick = std::ranges::upper_bound(app_ticks_, last); tick != app_ticks_.end() && *tick < span.end;
       ++tick) {
    if (*tick - std::exchange(last, *tick) > *period * 3 / 2) return true;
  }
  return span.end - last > *period * 3 / 2;
}

}  // namespace frameowl
