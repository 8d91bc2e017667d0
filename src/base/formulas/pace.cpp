#include "base/formulas/pace.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <vector>

namespace frameowl {
namespace {

constexpr Nanos kSlowestIntendedPace = kSecond / 30;
constexpr Nanos kSlowestDisplay = kSecond / 47;

// Clocks and timers are a little off, as with 59.94 FPS on 60 Hz.
bool is_same_rate(Nanos one, Nanos other) { return std::abs(one - other) <= other / 66; }
Nanos with_drift(Nanos interval) { return interval + interval / 33; }

Nanos nearest_multiple(Nanos time, Nanos period) {
  return std::max<Nanos>(1, (time + period / 2) / period) * period;
}

Nanos median_time(std::vector<Nanos> times) {
  const auto middle = times.begin() + static_cast<std::ptrdiff_t>(times.size() / 2);
  std::ranges::nth_element(times, middle);
  return *middle;
}

struct TimeGroup {
  double sum = 0;
  std::vector<Nanos> places;
};

// A steady rate between two that the display has gives a longer frame at even distances. Janks do not.
bool comes_evenly(const std::vector<Nanos>& places) {
  constexpr std::size_t kFewest = 4;
  if (places.size() < kFewest) return false;
  std::vector<Nanos> distances(places.size() - 1);
  for (std::size_t at = 0; at < distances.size(); ++at) distances[at] = places[at + 1] - places[at];
  const Nanos usual = median_time(distances);
  // Those in a row are another rate.
  if (usual < 2) return false;
  const auto even = std::ranges::count_if(distances, [&](Nanos one) { return std::abs(one - usual) <= 1; });
  return 4 * even >= 3 * std::ssize(distances);
}

// The mean of the frame times that are like the median, and of those that take turns with them.
void measure_kept(std::span<const Nanos> times, Pace& pace) {
  const Nanos median = median_time({times.begin(), times.end()});
  const Nanos step = pace.period > 0 ? pace.period : median;
  const Nanos spread = std::min(median / 4, step / 2);
  double sum = 0;
  std::size_t count = 0;
  std::size_t close = 0;
  double squares = 0;
  TimeGroup longer;
  TimeGroup shorter;
  for (std::size_t at = 0; at < times.size(); ++at) {
    const Nanos off = std::abs(times[at] - median);
    close += off <= std::max(spread, median / 8) ? 1 : 0;
    if (off <= spread) {
      sum += static_cast<double>(times[at]);
      squares += static_cast<double>(off) * static_cast<double>(off);
      ++count;
    } else if (off - spread <= step) {
      TimeGroup& group = times[at] > median ? longer : shorter;
      group.sum += static_cast<double>(times[at]);
      group.places.push_back(static_cast<Nanos>(at));
    }
  }
  // Where a slow frame is made up for by a quick one, the noise cancels in the mean of them all.
  const Nanos overall =
      std::llround((sum + longer.sum + shorter.sum) /
                   static_cast<double>(count + longer.places.size() + shorter.places.size()));
  // A mean of noisy times is itself this uncertain.
  const auto doubt = static_cast<Nanos>(3 * std::sqrt(squares) / static_cast<double>(count));
  if (longer.places.size() < shorter.places.size()) std::swap(longer, shorter);
  if (longer.places.size() >= 3 * shorter.places.size() && comes_evenly(longer.places)) {
    sum += longer.sum;
    count += longer.places.size();
  }
  pace.kept = std::llround(sum / static_cast<double>(count));
  pace.is_steady = times.size() >= 4 && 4 * std::max(count, close) >= 3 * times.size();
  if (pace.period == 0) return;
  const Nanos whole = nearest_multiple(pace.kept, pace.period);
  if (is_same_rate(pace.kept, whole) || is_same_rate(overall, whole) || std::abs(pace.kept - whole) <= doubt)
    pace.kept = whole;
}

bool is_films_pace(const Pace& pace) {
  return pace.is_steady && (is_same_rate(pace.kept, kSecond / 24) || is_same_rate(pace.kept, kSecond / 25));
}

}  // namespace

bool Pace::is_out_of_reach() const { return kept > with_drift(interval); }

bool Pace::is_uneven() const {
  return is_steady && period > 0 && !is_same_rate(kept, nearest_multiple(kept, period));
}

Nanos Pace::longest(bool shown) const {
  const bool is_on_grid = shown && period > 0;
  // One frame may make up for another, but not where all are slow.
  if (is_out_of_reach())
    return is_on_grid ? with_drift(interval) / period * period + period / 2 : with_drift(interval);
  if (period == 0) return interval + interval * 2 / 5;
  if (!shown) return interval + std::max(period / 2, interval / 5);
  const Nanos whole = nearest_multiple(interval, period);
  return (whole > interval || is_same_rate(interval, whole) ? whole : whole + period) + period / 2;
}

Pace pace_of(std::span<const Nanos> nearby, Nanos period, const PaceRules& rules) {
  // Vsyncs tick only while someone asks for them, so a slower beat is the app's own and not the display's.
  if (period > kSlowestDisplay) period = 0;
  Pace pace = {.period = period};
  if (!nearby.empty()) measure_kept(nearby, pace);
  const auto at = [&](Nanos interval, Pace::Basis basis) {
    pace.interval = interval;
    pace.basis = basis;
    return pace;
  };
  if (rules.target_fps) return at(std::llround(kSecond / *rules.target_fps), Pace::Basis::kTarget);
  if (period > 0 && (rules.follows_display || (pace.kept > 0 && pace.kept <= period)))
    return at(period, Pace::Basis::kDisplay);
  if (pace.kept == 0) return pace;
  if (pace.kept <= with_drift(kSlowestIntendedPace)) {
    // What an app does not keep to is no excuse for a vsync that it missed.
    if (pace.is_steady || period == 0) return at(pace.kept, Pace::Basis::kKept);
    const Nanos whole = std::min(nearest_multiple(pace.kept, period), kSlowestIntendedPace);
    pace.kept = std::min(pace.kept, whole);
    return at(whole, whole == period ? Pace::Basis::kDisplay : Pace::Basis::kKept);
  }
  if (rules.is_video || (rules.may_be_video && is_films_pace(pace)))
    return at(pace.kept, Pace::Basis::kVideo);
  return at(kSlowestIntendedPace, Pace::Basis::kLeast);
}

bool is_rest(const Lull& lull) {
  constexpr Nanos kUnlikeAnyFrame = 100 * kMillisecond;
  // A whole vsync went by without the app wanting a frame.
  if (lull.length <= lull.beat + lull.beat / 4) return false;
  if (lull.demand == Demand::kOnChange) return true;
  // A game stops drawing when it is put aside, and then nobody touches it.
  if (lull.demand == Demand::kAlways) return lull.length >= kSecond && !lull.had_input;
  return lull.ended_by_request || lull.length >= kUnlikeAnyFrame;
}

}  // namespace frameowl
