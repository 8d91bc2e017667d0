#include "gate/compare/numbers.h"

#include <fmt/core.h>

#include <set>

#include "base/glob.h"
#include "base/text.h"
#include "catalog/metrics.h"

namespace frameowl::compare {
namespace {

std::vector<std::string> ids_of_role(const std::vector<Number>& numbers, Number::Primary role) {
  std::vector<std::string> ids;
  for (const Number& number : numbers) {
    if (number.primary == role && number.subject.empty()) ids.push_back(number.id);
  }
  return ids;
}

}  // namespace

std::vector<std::string> known_numbers() {
  std::vector<std::string> names;
  for (const Number& number : catalog::numbers()) {
    const std::string_view table = number.entry->text("of");
    if (table.empty()) names.push_back(number.id);
    if (table.empty() || table == "any") continue;
    const catalog::Table subjects(table);
    for (const catalog::Entry& subject : subjects.all())
      names.push_back(std::string(number.id).replace(number.id.find('*'), 1, subject.id));
  }
  for (const metrics::Metric& metric : metrics::registry()) {
    for (const std::string_view suffix : {std::string_view(), catalog::kMaxSuffix, catalog::kMinSuffix})
      names.push_back(fmt::format("{}{}", metric.id, suffix));
  }
  return names;
}

std::vector<Number> numbers_in(const Trials& runs) {
  std::set<std::string_view> ids;
  for (const Trial* run : runs) {
    for (const auto& [id, value] : run->values) {
      if (value.value) ids.insert(id);
    }
  }
  std::multimap<std::size_t, Number> by_rank;
  for (const std::string_view id : ids) {
    Number number = number_of(id);
    const std::size_t rank = number.rank;
    by_rank.emplace(rank, std::move(number));
  }
  std::vector<Number> numbers;
  numbers.reserve(by_rank.size());
  for (auto& [rank, number] : by_rank) numbers.push_back(std::move(number));
  return numbers;
}

std::vector<std::string> telling_numbers(const std::vector<Number>& numbers) {
  using enum Number::Primary;
  std::vector<std::string> ids = ids_of_role(numbers, kMain);
  // Totals have it too, as janky_percent, and their percentiles must count beside it.
  const bool has_only_totals = ids == std::vector<std::string>{"late_percent"} &&
                               std::ranges::count(numbers, "janky_percent", &Number::id) > 0;
  if (ids.empty() || has_only_totals) ids = ids_of_role(numbers, kTotals);
  if (!ids.empty() || std::ranges::count(numbers, kWork, &Number::primary) > 0) return ids;
  for (const Number& number : numbers) {
    if (number.primary == kLastResort && number.better != Better::kNeither && !number.is_total())
      ids.push_back(number.id);
  }
  return ids;
}

std::vector<std::string> costly_sections(const Trials& runs, std::size_t most, double least_ms) {
  if (runs.empty()) return {};
  std::multimap<double, std::string, std::greater<>> by_cost;
  for (const std::string& name : runs.front()->sections) {
    const std::string id = section_value_name(name, "total_ms");
    double ms = 0;
    for (const Trial* run : runs) ms += run->values.contains(id) ? *run->value_of(id).value : NAN;
    if (ms >= least_ms * static_cast<double>(runs.size())) by_cost.emplace(ms, name);
  }
  std::vector<std::string> names;
  for (const auto& [ms, name] : by_cost) {
    if (names.size() < most) names.push_back(name);
  }
  return names;
}

bool matches(std::string_view pattern, std::string_view text) {
  const std::string wanted = lower_case(pattern);
  const std::string given = lower_case(text);
  return wanted == given || matches_glob(wanted, given);
}

}  // namespace frameowl::compare
