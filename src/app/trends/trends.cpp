#include "app/trends/trends.h"

#include <fmt/core.h>

#include <cctype>

#include "app/gates/budget_file.h"
#include "app/gates/names.h"
#include "app/gates/query_values.h"
#include "base/parallel.h"
#include "gate/compare/runs_of.h"
#include "os/input_file.h"
#include "os/output_file.h"

namespace frameowl::compare {
namespace {

using library::Item;
using Items = std::vector<Item>;

constexpr std::size_t kMostBuilds = 100;
constexpr std::size_t kMostFilesOfABuild = 10;
constexpr std::size_t kMostUsualTrends = 8;
constexpr std::size_t kLeastTrends = 4;
constexpr unsigned kMostFilesAtOnce = 4;

History::Subject subject_of(const Item& item) { return {item.app, item.device, item.format}; }

std::string build_of(const Item& item) {
  constexpr std::string_view kTag = "build=";
  const auto tag =
      std::ranges::find_if(item.tags, [&](const std::string& one) { return one.starts_with(kTag); });
  if (tag != item.tags.end()) return tag->substr(kTag.size());
  return item.build.empty() ? item.name : item.build;
}

// Each part as its length and its digits, which sorts as its number does. Empty for any other name.
std::vector<std::pair<std::size_t, std::string>> version_of(const std::string& name) {
  std::vector<std::pair<std::size_t, std::string>> parts(1);
  for (const char c : name) {
    if (c != '.' && (c < '0' || c > '9')) return {};
    if (c == '.') {
      parts.emplace_back();
    } else if (c != '0' || parts.back().first > 0) {
      parts.back().first = (parts.back().second += c).size();
    }
  }
  return parts;
}

// By number where all have one, since an old build may be measured late; else by date. `items` has the latest
// first.
std::vector<History::Build> builds_of(const Items& items) {
  std::map<std::string, History::Build> by_name;
  for (const Item& item : items) {
    History::Build& build = by_name[build_of(item)];
    build.name = build_of(item);
    build.date_ms = item.date_ms;
    if (build.items.size() < kMostFilesOfABuild) build.items.push_back(item.id);
  }
  std::vector<History::Build> builds;
  builds.reserve(by_name.size());
  for (auto& [name, build] : by_name) builds.push_back(std::move(build));
  std::ranges::stable_sort(builds, {}, &History::Build::date_ms);
  const auto version = [](const History::Build& build) { return version_of(build.name); };
  if (std::ranges::none_of(builds, [&](const History::Build& build) { return version(build).empty(); }))
    std::ranges::stable_sort(builds, {}, version);
  builds.erase(builds.begin(), builds.end() - std::min(builds.size(), kMostBuilds));
  return builds;
}

template <class Thing>
void add_once(std::vector<Thing>& things, const Thing& thing) {
  if (std::ranges::find(things, thing) == things.end()) things.push_back(thing);
}

template <class Thing>
Thing chosen_or_first(const std::vector<Thing>& things, const Thing& wanted) {
  return things.empty() || std::ranges::find(things, wanted) != things.end() ? wanted : things.front();
}

std::vector<std::string> ids_to_draw(std::vector<std::string> ids, const std::vector<Number>& numbers,
                                     const Budget& budget) {
  const std::size_t most = ids.size() + kMostUsualTrends;
  const auto add = [&](std::string_view id) {
    if (std::ranges::find(numbers, id, &Number::id) != numbers.end()) add_once(ids, std::string(id));
  };
  for (const Limit& limit : budget.limits) add(limit.name);
  for (const std::string& id : telling_numbers(numbers)) {
    if (ids.size() < most) add(id);
  }
  for (const Number& number : numbers) {
    if (ids.size() < kLeastTrends && number.primary == Number::Primary::kWork) add(number.id);
  }
  if (ids.empty() && !numbers.empty()) add(numbers.front().id);
  return ids;
}

}  // namespace

History Trends::history(const Choice& choice) {
  History history;
  Items items = library_.list();
  std::erase_if(items, [](const Item& item) { return item.is_running(); });
  for (const Item& item : items) add_once(history.subjects, subject_of(item));
  history.subject = chosen_or_first(history.subjects, choice.subject);
  std::erase_if(items, [&](const Item& item) { return subject_of(item) != history.subject; });
  history.builds = builds_of(items);

  std::map<std::string_view, std::size_t> places;
  for (std::size_t place = 0; place < history.builds.size(); ++place) {
    for (const std::string& id : history.builds[place].items) places[id] = place;
  }
  std::erase_if(items, [&](const Item& item) { return !places.contains(item.id); });
  Budget budget;
  const auto warning_of = [&](const auto& step) {
    try {
      step();
    } catch (const Error& error) {
      history.warnings.push_back(error.cause());
    }
  };
  warning_of([&] {
    if (const std::string text = budget_text(history.subject.app); !text.empty())
      budget = parse_budget(text, say("the budget"));
  });
  const std::vector<Reduced> files = read(items, budget.queries, history.warnings);
  Trials all;
  for (const Reduced& file : files) {
    for (const Trial& run : *file) all.push_back(&run);
  }
  BenchmarkNames names(all);
  all = names.apart(all);
  for (const Trial* run : all) {
    add_once(history.scenes, run->scene);
    history.simulated |= run->simulated;
  }
  history.scene = chosen_or_first(history.scenes, choice.scene);
  std::vector<Trials> builds(history.builds.size());
  Trials of_scene;
  std::ranges::copy_if(all, std::back_inserter(of_scene),
                       [&](const Trial* run) { return run->scene == history.scene; });
  for (const Trial* run : of_scene) builds[places[run->file]].push_back(run);

  warning_of([&] { resolve_names(budget, say("the budget"), all); });
  history.numbers = numbers_in(of_scene);
  history.trends = trends_of(ids_to_draw(choice.metrics, history.numbers, budget), builds, budget);
  return history;
}

std::string Trends::budget_path(const std::string& app) const {
  std::string name;
  for (const unsigned char c : app)
    name += std::isalnum(c) != 0 || c == '.' || c == '_' ? std::string(1, static_cast<char>(c))
                                                         : fmt::format("%{:02x}", c);
  return library_.folder().parent_path() / "budgets" / fmt::format("{:.200}.toml", name);
}

std::string Trends::budget_text(const std::string& app) const {
  std::error_code ignored;
  const std::string path = budget_path(app);
  return std::filesystem::exists(path, ignored) ? read_whole_file(path, kMaxBudgetBytes, FileContent::kText)
                                                : "";
}

void Trends::set_budget(const std::string& app, const std::string& text) {
  const std::filesystem::path path = budget_path(app);
  if (text.find_first_not_of(" \t\r\n") == std::string::npos) {
    std::filesystem::remove(path);
    return;
  }
  if (text.size() > kMaxBudgetBytes)
    throw Error(Error::Kind::kUsage, say("the budget is too large"), say("Keep it under 256 KiB."));
  Budget budget = parse_budget(text, say("the budget"));
  // A benchmark's own metrics are known only from its runs, of which the latest will do.
  Items items = library_.list();
  std::erase_if(items, [&](const Item& item) { return item.app != app || item.is_running(); });
  items.resize(std::min(items.size(), kMostFilesOfABuild));
  std::vector<Message> unread;
  const std::vector<Reduced> files = read(items, {}, unread);
  Trials runs;
  for (const Reduced& file : files) {
    for (const Trial& run : *file) runs.push_back(&run);
  }
  resolve_names(budget, say("the budget"), runs);

  const std::scoped_lock lock(mutex_);
  std::filesystem::create_directories(path.parent_path());
  write_output(path, text);
}

Trends::Reduced Trends::runs_of_item(const Item& item, const Budget::Queries& queries) {
  {
    const std::scoped_lock lock(mutex_);
    if (const auto known = reduced_.find({item.id, queries}); known != reduced_.end()) return known->second;
  }
  const Run run = library::read_file(library_.path_of(item), item.name);
  const Analysis analysis = library::analyze_whole(run);
  auto runs = std::make_shared<std::vector<Trial>>(runs_of(run, analysis, item.id, true));
  add_query_values(run, analysis, queries, *runs);
  const std::scoped_lock lock(mutex_);
  if (reduced_.size() >= 2 * kMostBuilds * kMostFilesOfABuild) reduced_.clear();
  return reduced_[{item.id, queries}] = std::move(runs);
}

std::vector<Trends::Reduced> Trends::read(const Items& items, const Budget::Queries& queries,
                                          std::vector<Message>& warnings) {
  std::vector<Reduced> files(items.size());
  parallel_for(items.size(), std::min(core_count(), kMostFilesAtOnce), [&](std::size_t index) {
    try {
      files[index] = runs_of_item(items[index], queries);
    } catch (const Error& error) {
      const std::scoped_lock lock(mutex_);
      warnings.push_back(error.cause());
    }
  });
  std::erase(files, nullptr);
  return files;
}

}  // namespace frameowl::compare
