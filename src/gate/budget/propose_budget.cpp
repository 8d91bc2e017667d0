#include <set>

#include "base/formulas/change.h"
#include "gate/budget/budget.h"

namespace frameowl::compare {
namespace {

// Besides the usual primaries.
constexpr std::string_view kWorthALimit[] = {
    "frame_time_p99_ms",
    "frozen",
    "stalls",
    "dequeue_p99_ms",
    "sched_delay_p99_ms",
    "cpu_low_frequency_ms",
    "gpu_low_frequency_ms",
    "finding.thermal-throttling",
};

// To three digits, away from the runs.
double rounded(double value, bool up) {
  if (value == 0) return 0;
  const double digit = std::pow(10.0, std::floor(std::log10(std::abs(value))) - 2);
  return (up ? std::ceil(value / digit) : std::floor(value / digit)) * digit;
}

std::optional<Limit> limit_on(std::string_view id, const Trials& runs) {
  std::vector<Observation> seen;
  for (const Trial* run : runs) {
    const Value& value = run->value_of(id);
    if (!run->doubt_about(value).empty()) return std::nullopt;
    seen.push_back({*value.value});
  }
  const Measure measure = measure_of(id);
  const bool up = measure.better != Better::kHigher;
  const auto [least, most] = std::ranges::minmax(seen, {}, &Observation::value);
  const double worst = up ? most.value : least.value;
  // A single run shows no scatter, so it gets twice the tolerance, as in a comparison.
  const double room =
      std::max(measure.tolerance.at(worst) * (runs.size() == 1 ? 2 : 1), 2 * RunSample(seen).deviation);
  double bound = rounded(up ? worst + room : worst - room, up);
  if ((measure.unit.empty() || measure.unit == "count") && up) bound = worst == 0 ? 0 : std::ceil(bound);
  return Limit{std::string(id), up ? Limit::Kind::kMax : Limit::Kind::kMin, bound};
}

std::vector<Limit> limits_on(const Trials& runs) {
  std::vector<std::string> ids = telling_measures(measures_in(runs));
  ids.insert(ids.end(), std::begin(kWorthALimit), std::end(kWorthALimit));
  std::vector<Limit> limits;
  for (const std::string& id : ids) {
    const std::optional<Limit> limit = limit_on(id, runs);
    if (limit && std::ranges::count(limits, id, &Limit::name) == 0) limits.push_back(*limit);
  }
  return limits;
}

// As a pattern that fits only itself.
std::string literally(std::string_view name) {
  std::string pattern;
  for (const char c : name)
    pattern += c == '*' || c == '?' || c == '\\' || c == '[' ? std::string{'\\', c} : std::string{c};
  return pattern;
}

std::size_t count_files(const Trials& runs) {
  std::set<std::string_view> files;
  for (const Trial* run : runs) files.insert(run->file);
  return files.size();
}

}  // namespace

Budget propose_budget(const Trials& runs) {
  std::map<std::string, std::map<std::string, Trials>> groups;
  for (const Trial* run : runs) groups[run->device][run->scene].push_back(run);
  Budget budget = {.simulated = std::ranges::any_of(runs, &Trial::simulated)};
  for (const auto& [device, scenes] : groups) {
    for (const auto& [scene, group] : scenes) {
      // A scene that only some runs reach would leave the others inconclusive.
      if (group.front()->is_part && count_files(group) < count_files(scenes.begin()->second)) continue;
      for (Limit& limit : limits_on(group)) {
        limit.device = groups.size() > 1 ? literally(device) : "";
        limit.scene = literally(scene);
        budget.limits.push_back(std::move(limit));
      }
    }
  }
  return budget;
}

}  // namespace frameowl::compare
