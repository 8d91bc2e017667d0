#include <fmt/core.h>

#include "gate/compare/run_values.h"

namespace frameowl::compare {
namespace {

using Events = std::vector<Event>;

LostTime toll_of(const Events& events, double seconds) {
  LostTime toll = {0, noise_of_events(events, seconds), events.size()};
  for (const Event& event : events) toll.lost_ms += event.size;
  return toll;
}

Noise count_noise(Events events, double seconds) {
  for (Event& event : events) event.size = 1;
  return noise_of_count(events, seconds);
}

// Instruments' hitches and hangs, which are incidents too.
struct Delays {
  const char* count;
  const char* time;
  const char* rate;
  // The rate that 1 ms in each second makes.
  double rate_unit;
  double shortest_ms;
};
constexpr Delays kHitches = {"hitches", "hitch_time_ms", "hitch_time_ratio", 1, 1000.0 / 120};
constexpr Delays kHangs = {"hangs", "hang_time_ms", "hang_rate", 3.6, 250};

void add_noise(const Delays& delays, const Events& events, double seconds, Trial& run) {
  if (!run.value_of(delays.count).value) return;
  const Noise of_time = noise_of_events(events, seconds, delays.shortest_ms);
  run.values[delays.count].noise = count_noise(events, seconds);
  run.values[delays.time].noise = of_time;
  run.values[delays.rate].noise = of_time.scaled(delays.rate_unit / seconds);
}

}  // namespace

std::string cause_value_name(Cause cause, std::string_view part) {
  return fmt::format("cause.{}.{}", info_of(cause).id, part);
}

void add_cause_values(const App& app, Interval window, Trial& run) {
  const double seconds = to_seconds(window.length());
  std::map<std::pair<Cause, std::string>, Events> by_culprit;
  std::map<Incident::Kind, Events> by_kind;
  Events all;
  for (const Incident& incident : app.incidents) {
    const double position = to_seconds(incident.span.start - window.start) / seconds;
    std::map<std::pair<Cause, std::string>, double> lost;
    for (const Share& share : incident.breakdown) {
      const Cause cause = share.culprit.cause;
      lost[{cause, ""}] += to_ms(share.lost);
      lost[{cause, share.culprit.text().english()}] += to_ms(share.lost);
      run.checked_causes.set(static_cast<std::size_t>(cause));
    }
    for (const auto& [key, ms] : lost) by_culprit[key].push_back({position, ms});
    all.push_back({position, to_ms(incident.lost)});
    by_kind[incident.kind].push_back(all.back());
  }
  for (const auto& [key, events] : by_culprit) run.lost_times[key] = toll_of(events, seconds);

  const Value unchecked = {Measured::missing("source-not-recorded")};
  for (const Cause cause : all_causes()) {
    const Events& events = by_culprit[{cause, ""}];
    const LostTime toll = toll_of(events, seconds);
    const bool checked = run.checked_causes[static_cast<std::size_t>(cause)];
    run.values[cause_value_name(cause, "lost_ms")] = checked ? Value{toll.lost_ms, toll.noise} : unchecked;
    run.values[cause_value_name(cause, "incidents")] =
        checked ? Value{static_cast<double>(toll.incidents), count_noise(events, seconds)} : unchecked;
  }
  const LostTime total = toll_of(all, seconds);
  run.values["lost_ms"] = run.checked_causes.any() ? Value{total.lost_ms, total.noise} : unchecked;

  const Events& stalls = by_kind[Incident::Kind::kStall];
  if (run.value_of("stalls").value) run.values["stalls"].noise = count_noise(stalls, seconds);
  add_noise(kHitches, by_kind[Incident::Kind::kFrame], seconds, run);
  add_noise(kHangs, stalls, seconds, run);
}

}  // namespace frameowl::compare
