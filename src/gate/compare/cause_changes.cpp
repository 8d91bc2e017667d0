#include "gate/compare/steps.h"

namespace frameowl::compare {
namespace {

using Key = std::pair<Cause, std::string>;
using enum CauseChange::Fate;

// Smaller culprits come and go by chance, and would hide the ones that matter.
constexpr double kLeastMs = 2;
constexpr double kLeastShare = 0.02;

double minutes_of(const Trial& run) { return run.seconds.value_or(0) / 60; }

bool can_show(const Trial& run, Cause cause) {
  return run.checked_causes[static_cast<std::size_t>(cause)] && minutes_of(run) > 0;
}

// With the time lost a minute in each run that can show it.
std::pair<CauseChange::Side, std::vector<Observation>> side_of(const Trials& runs, const Key& key) {
  CauseChange::Side side;
  double minutes = 0;
  std::vector<Observation> rates = observations_of(runs, [&](const Trial& run) -> std::optional<Observation> {
    if (!can_show(run, key.first)) return std::nullopt;
    const auto found = run.lost_times.find(key);
    const LostTime lost = found != run.lost_times.end() ? found->second : LostTime{0, noise_of_events({}, 0)};
    side.lost_ms += lost.lost_ms;
    side.incidents += lost.incidents;
    minutes += minutes_of(run);
    return Observation{lost.lost_ms / minutes_of(run), lost.noise.scaled(1 / minutes_of(run))};
  });
  if (rates.empty()) return {};
  side.checked = true;
  side.lost_ms_per_minute = RunSample(rates).mean;
  side.lost_ms /= static_cast<double>(rates.size());
  side.incidents_per_minute = static_cast<double>(side.incidents) / minutes;
  if (side.incidents == 0) side.at_most_per_minute = rate_bound_of_none(minutes);
  return {side, std::move(rates)};
}

CauseChange change_of(const Sides& sides, const Key& key, const Message& words) {
  const auto [before, before_rates] = side_of(sides.before, key);
  const auto [after, after_rates] = side_of(sides.after, key);
  CauseChange change = {key.first, words, before, after, kUnchecked};
  if (!before.checked || !after.checked) return change;
  const bool is_significant =
      Change(RunSample(before_rates), RunSample(after_rates)).p_value().value_or(1) < kFalseAlarms;
  const double factor = is_significant ? 1.2 : 2;
  change.fate = kStayed;
  if (after.lost_ms_per_minute * factor <= before.lost_ms_per_minute)
    change.fate = after.incidents == 0 ? kGone : kReduced;
  if (before.lost_ms_per_minute * factor <= after.lost_ms_per_minute)
    change.fate = before.incidents == 0 ? kNew : kIncreased;
  change.certain = is_significant && change.fate != kStayed;
  return change;
}

double weight_of(const CauseChange& change) { return std::max(change.before.lost_ms, change.after.lost_ms); }

bool has_moved(const std::vector<CauseChange>& culprits) {
  double saved = 0;
  double added = 0;
  for (const CauseChange& culprit : culprits) {
    const double more = culprit.after.lost_ms_per_minute - culprit.before.lost_ms_per_minute;
    if (culprit.fate == kGone || culprit.fate == kReduced) saved -= more;
    if (culprit.fate == kNew || culprit.fate == kIncreased) added += more;
  }
  return saved > 0 && 2 * added >= saved && added <= 4 * saved;
}

}  // namespace

void compare_causes(const Sides& sides, Part& part) {
  // The words of the latest run, whose line numbers are today's.
  std::map<Key, Message> keys;
  for (const Trial* run : sides.all()) {
    for (const auto& [key, lost] : run->lost_times) keys[key] = lost.culprit;
  }
  for (const auto& [key, words] : keys)
    (key.second.empty() ? part.causes : part.culprits).push_back(change_of(sides, key, words));
  double before_ms = 0;
  double after_ms = 0;
  for (const CauseChange& cause : part.causes) {
    before_ms += cause.before.lost_ms;
    after_ms += cause.after.lost_ms;
  }
  const double least = std::max(kLeastMs, kLeastShare * std::max(before_ms, after_ms));
  std::erase_if(part.causes, [](const CauseChange& cause) { return weight_of(cause) <= 0; });
  std::erase_if(part.culprits, [&](const CauseChange& culprit) { return weight_of(culprit) < least; });
  for (auto* changes : {&part.causes, &part.culprits})
    std::ranges::stable_sort(*changes, std::greater(), weight_of);
  part.moved = has_moved(part.culprits);
}

}  // namespace frameowl::compare
