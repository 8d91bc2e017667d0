#include <set>

#include "base/formulas/change.h"
#include "gate/budget/budget.h"

namespace frameowl::compare {
namespace {

constexpr std::size_t kMostLimitedSections = 8;

// To three digits, away from the runs.
double rounded(double value, bool up) {
  if (value == 0) return 0;
  const double digit = std::pow(10.0, std::floor(std::log10(std::abs(value))) - 2);
  return (up ? std::ceil(value / digit) : std::floor(value / digit)) * digit;
}

// How far past the worst run a limit lies.
double room_for(const Number& number, double worst, const RunSample& sample) {
  // A single run shows no scatter, so it gets twice the tolerance, as in a comparison.
  const double least = number.tolerance.at(worst) * (sample.runs == 1 ? 2 : 1);
  const double deviation =
      sample.runs > 2 ? sample.deviation : std::max(sample.deviation, number.noise * worst);
  return std::max({least, number.room.at(worst), (number.noise > 0 ? 3 : 2) * deviation});
}

std::optional<Limit> limit_on(std::string_view id, const Trials& runs) {
  std::vector<Observation> seen;
  for (const Trial* run : runs) {
    const Value& value = run->value_of(id);
    if (!run->doubt_about(value).empty()) return std::nullopt;
    seen.push_back({*value.value});
  }
  const Number number = number_of(id);
  const bool up = number.better != Better::kHigher;
  const auto [least, most] = std::ranges::minmax(seen, {}, &Observation::value);
  const double worst = up ? most.value : least.value;
  // A limit at the end of what is possible could never be broken, so none goes more than half the way there.
  const double end = up ? number.entry->number("most", INFINITY) : 0;
  const double room = std::min(room_for(number, worst, RunSample(seen)), std::abs(end - worst) / 2);
  double bound = rounded(up ? worst + room : worst - room, up);
  if (id.starts_with("finding.")) {
    bound = worst;
  } else if ((number.unit.empty() || number.unit == "count") && up) {
    bound = worst == 0 && number.noise == 0 ? 0 : std::ceil(bound);
  }
  if (up ? bound >= end : bound <= end) return std::nullopt;
  return Limit{std::string(id), up ? Limit::Kind::kMax : Limit::Kind::kMin, bound};
}

bool is_worth_a_limit(const Number& number) {
  static const catalog::Table findings("findings");
  if (number.id.starts_with("finding.")) {
    const catalog::Entry* const finding = findings.find(number.subject);
    return finding != nullptr && finding->flag("limit");
  }
  if (number.id.starts_with("section.")) return false;
  return number.primary == Number::Primary::kWork || number.entry->flag("limit");
}

std::vector<Limit> limits_on(const Trials& runs) {
  const std::vector<Number> numbers = numbers_in(runs);
  std::vector<std::string> ids = telling_numbers(numbers);
  for (const Number& number : numbers) {
    if (is_worth_a_limit(number)) ids.push_back(number.id);
  }
  // However little one costs now, since it may just have been fixed. Its total has a value once it is gone,
  // too.
  for (const std::string& section : costly_sections(runs, kMostLimitedSections, 0))
    ids.push_back(section_value_name(section, "total_ms"));
  std::vector<Limit> limits;
  for (const std::string& id : ids) {
    const std::optional<Limit> limit = limit_on(id, runs);
    if (limit && std::ranges::count(limits, id, &Limit::name) == 0) limits.push_back(*limit);
  }
  return limits;
}

std::size_t count_files(const Trials& runs) {
  std::set<std::string_view> files;
  for (const Trial* run : runs) files.insert(run->file);
  return files.size();
}

}  // namespace

std::string literal_pattern(std::string_view name) {
  std::string pattern;
  for (const char c : name)
    pattern += c == '*' || c == '?' || c == '\\' || c == '[' ? std::string{'\\', c} : std::string{c};
  return pattern;
}

Budget propose_budget(const Trials& runs) {
  std::map<std::string, std::map<std::string, Trials>> groups;
  BenchmarkNames names(runs);
  for (const Trial* run : names.apart(runs)) groups[run->device][run->scene].push_back(run);
  Budget budget = {.simulated = std::ranges::any_of(runs, &Trial::simulated)};
  for (const auto& [device, scenes] : groups) {
    for (const auto& [scene, group] : scenes) {
      // A scene that only some runs reach would leave the others inconclusive.
      if (group.front()->is_part && count_files(group) < count_files(scenes.begin()->second)) continue;
      for (Limit& limit : limits_on(group)) {
        limit.device = groups.size() > 1 ? literal_pattern(device) : "";
        limit.scene = literal_pattern(scene);
        budget.limits.push_back(std::move(limit));
      }
    }
  }
  return budget;
}

}  // namespace frameowl::compare
