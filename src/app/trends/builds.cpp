#include "app/trends/builds.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <optional>

#include "base/text.h"

namespace frameowl::compare {
namespace {

// Each run of digits gets its length in front, so that the text sorts as the numbers do.
std::string sortable(std::string_view text) {
  std::string key;
  while (!text.empty()) {
    const std::size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
    std::string_view part = text.substr(0, std::max<std::size_t>(digits, 1));
    text.remove_prefix(part.size());
    while (part.size() > 1 && part.starts_with('0')) part.remove_prefix(1);
    if (digits > 0) key += fmt::format("{:03}", part.size());
    key += part;
  }
  return key;
}

// Such as 1042, v2.9 or 2.9.0-rc1, which comes before 2.9.0.
struct BuildNumber {
  std::string numbers;
  bool is_release = true;
  std::string rest;

  auto operator<=>(const BuildNumber&) const = default;
};

std::optional<BuildNumber> build_number_of(std::string_view name) {
  take_prefix(name, "v");
  const std::string_view numbers = name.substr(0, name.find_first_not_of("0123456789."));
  const std::string_view rest = name.substr(numbers.size());
  // A commit's hash may start with digits too.
  if (numbers.empty() || (!rest.empty() && !contains(numbers, "."))) return std::nullopt;
  const bool is_release = rest.empty() || rest.starts_with('+') || trim(rest).starts_with('(');
  return BuildNumber{sortable(numbers), is_release, sortable(rest)};
}

// An old build may be measured late, so those with numbers change places. The others keep theirs.
void order_by_number(std::vector<History::Build>& builds,
                     const std::map<std::string, History::Build>& named) {
  std::vector<std::size_t> places;
  std::multimap<BuildNumber, History::Build> numbered;
  for (std::size_t place = 0; place < builds.size(); ++place) {
    const std::optional<BuildNumber> number = build_number_of(builds[place].name);
    if (!number || !named.contains(builds[place].name)) continue;
    places.push_back(place);
    numbered.emplace(*number, builds[place]);
  }
  auto next = numbered.begin();
  for (const std::size_t place : places) builds[place] = next++->second;
}

void tell_namesakes_apart(std::vector<History::Build>& builds) {
  std::map<std::string, int> counts;
  std::map<std::string, int> seen;
  for (const History::Build& build : builds) ++counts[build.name];
  for (History::Build& build : builds) {
    if (counts[build.name] > 1) build.name = fmt::format("#{} {}", ++seen[build.name], build.name);
  }
}

}  // namespace

std::vector<History::Build> builds_of(const std::vector<library::Item>& items) {
  std::map<std::string, History::Build> named;
  std::vector<History::Build> builds;
  for (const library::Item& item : items) {
    const std::string name = item.build_name();
    History::Build& build = name.empty() ? builds.emplace_back() : named[name];
    build.name = name.empty() ? item.name : name;
    build.date_ms = item.written_ms != 0 && !item.is_recording() ? item.written_ms : item.date_ms;
    // Newer runs must not push a crash out of sight.
    if (build.items.size() < (item.complete ? 1 : 2) * kMostFilesOfABuild) build.items.push_back(item.id);
    ++build.files;
  }
  std::ranges::reverse(builds);
  builds.reserve(builds.size() + named.size());
  for (const auto& [name, build] : named) builds.push_back(build);
  std::ranges::stable_sort(builds, {}, &History::Build::date_ms);
  order_by_number(builds, named);
  tell_namesakes_apart(builds);
  builds.erase(builds.begin(), builds.end() - std::min(builds.size(), kMostBuilds));
  return builds;
}

}  // namespace frameowl::compare
