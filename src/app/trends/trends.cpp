#include "app/trends/trends.h"

#include <fmt/core.h>

#include <cctype>

#include "analysis/frames/target.h"
#include "app/gates/budget_file.h"
#include "app/gates/load_runs.h"
#include "app/gates/names.h"
#include "app/gates/query_values.h"
#include "app/trends/builds.h"
#include "base/parallel.h"
#include "gate/compare/runs_of.h"
#include "os/input_file.h"
#include "os/output_file.h"

namespace frameowl::compare {
namespace {

using library::Item;
using Items = std::vector<Item>;

constexpr std::size_t kMostUsualTrends = 8;
constexpr std::size_t kLeastTrends = 4;
constexpr unsigned kMostFilesAtOnce = 4;

History::Subject subject_of(const Item& item) { return {item.app, item.device, item.format}; }

// A run that is not whole is named, since the median of the others would hide it.
void note_spoilt(const Item& item, const Trials& runs, History::Build& build) {
  for (const Trial* run : runs) {
    if (run->file != item.id || run->problems.empty()) continue;
    build.spoilt.push_back({item.id, item.name, run->failed, run->problems.front().message});
    return;
  }
}

Trials runs_in_all(const std::vector<std::shared_ptr<const std::vector<Trial>>>& files) {
  Trials runs;
  for (const auto& file : files) runs = together(std::move(runs), all_of(*file));
  return runs;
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
  warning_of([&] { budget = budget_of(history.subject.app); });
  const std::vector<Reduced> files = read(items, budget.queries, history.warnings);
  Trials all = runs_in_all(files);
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
  for (const Item& item : items) note_spoilt(item, all, history.builds[places[item.id]]);
  history.idle_limits = idle_limits_of(budget, history.subject.app);
  history.numbers = numbers_in(of_scene);
  history.trends = trends_of(ids_to_draw(choice.metrics, history.numbers, budget), builds, budget);
  return history;
}

std::string Trends::budget_path(const std::string& app) const {
  std::string name;
  for (const unsigned char c : app)
    name += std::isalnum(c) != 0 || c == '.' || c == '_' ? std::string(1, static_cast<char>(c))
                                                         : fmt::format("%{:02x}", c);
  return (library_.folder().parent_path() / "budgets" / fmt::format("{:.200}.toml", name)).string();
}

std::string Trends::budget_text(const std::string& app) const {
  std::error_code ignored;
  const std::string path = budget_path(app);
  return std::filesystem::exists(path, ignored) ? read_whole_file(path, kMaxBudgetBytes, FileContent::kText)
                                                : "";
}

Budget Trends::budget_of(const std::string& app) const {
  const std::string text = budget_text(app);
  return text.empty() ? Budget() : parse_budget(text, say("the budget"));
}

Item Trends::with_target(Item item) const {
  try {
    const std::optional<double> target = item.target_fps() ? std::nullopt : budget_of(item.app).target_fps;
    if (target) item.set_tag(kTargetTag, fmt::format("{}", *target));
    return item;
  } catch (const Error&) {
    // The verdict and the trends say what is wrong with the budget.
    return item;
  }
}

std::vector<Message> Trends::idle_limits_of(const Budget& budget, const std::string& app) {
  if (budget.limits.empty()) return {};
  const std::vector<Reduced> files = latest_of(app, budget.queries);
  return files.empty() ? std::vector<Message>() : idle_limits(budget, runs_in_all(files));
}

std::vector<Trends::Reduced> Trends::latest_of(const std::string& app, const Budget::Queries& queries) {
  Items latest;
  std::map<History::Subject, std::size_t> counts;
  for (const Item& item : library_.list()) {
    if (item.app == app && !item.is_running() && ++counts[subject_of(item)] <= kMostFilesOfABuild)
      latest.push_back(item);
  }
  std::vector<Message> unread;
  return read(latest, queries, unread);
}

void Trends::set_budget(const std::string& app, const std::string& text, bool refuse_idle) {
  const std::filesystem::path path = budget_path(app);
  if (text.find_first_not_of(" \t\r\n") == std::string::npos) {
    std::filesystem::remove(path);
    return;
  }
  if (text.size() > kMaxBudgetBytes)
    throw Error(Error::Kind::kUsage, say("the budget is too large"), say("Keep it under 256 KiB."));
  Budget budget = parse_budget(text, say("the budget"));
  // A benchmark's own metrics are known only from its runs, of which the latest will do.
  resolve_names(budget, say("the budget"), runs_in_all(latest_of(app, {})));
  if (const std::vector<Message> idle = refuse_idle ? idle_limits_of(budget, app) : std::vector<Message>();
      !idle.empty())
    throw IdleLimits(Error::Kind::kUsage, say("not every limit can judge this app's runs"),
                     say_sentences(idle));

  const std::scoped_lock lock(mutex_);
  std::filesystem::create_directories(path.parent_path());
  write_output(path.string(), text);
}

Trends::Reduced Trends::runs_of_item(const Item& item, const Budget::Queries& queries) {
  const std::string facts = to_json(item);
  {
    const std::scoped_lock lock(mutex_);
    if (const auto known = reduced_.find({facts, queries}); known != reduced_.end()) return known->second;
  }
  const Run run = library_.read(item);
  const Analysis analysis = library::analyze_whole(run, item.target_fps());
  auto runs = std::make_shared<std::vector<Trial>>(runs_of(run, analysis, item.id, true));
  add_query_values(run, analysis, queries, *runs);
  const std::scoped_lock lock(mutex_);
  if (reduced_.size() >= 2 * kMostBuilds * kMostFilesOfABuild) reduced_.clear();
  return reduced_[{facts, queries}] = std::move(runs);
}

std::vector<Trends::Reduced> Trends::read(const Items& items, const Budget::Queries& queries,
                                          std::vector<Message>& warnings) {
  std::vector<Reduced> files(items.size());
  parallel_for(items.size(), std::min(core_count(), kMostFilesAtOnce), [&](std::size_t index) {
    try {
      files[index] = runs_of_item(with_target(items[index]), queries);
    } catch (const Error& error) {
      const std::scoped_lock lock(mutex_);
      warnings.push_back(error.cause());
    }
  });
  std::erase(files, nullptr);
  return files;
}

}  // namespace frameowl::compare
