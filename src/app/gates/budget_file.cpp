#include "app/gates/budget_file.h"

#include <fmt/core.h>
#include <toml++/toml.h>

#include "analysis/frames/target.h"
#include "app/gates/amounts.h"
#include "app/gates/names.h"
#include "base/text.h"
#include "base/utf8.h"
#include "capture_config/suggest.h"
#include "catalog/library_fault.h"
#include "os/input_file.h"

namespace frameowl::compare {
namespace {

using config::shown;

constexpr std::size_t kMostLimits = 5000;
// Each dot of a key is a level of tables, which the TOML library follows by recursion and without a limit.
constexpr std::ptrdiff_t kMostDots = 40;

Message example() { return say("A budget is TOML, such as a line [max] and under it a line late = 0."); }

Message place(const Message& file, std::size_t line) { return say("{}, line {}", file, line); }

Message toml_fault(const toml::parse_error& error) {
  return catalog::library_fault("toml", printable(error.description()));
}

class BudgetReader {
 public:
  explicit BudgetReader(const Message& file) : file_(file) {}

  Budget read(std::string_view text) && {
    check_nesting(text);
    try {
      read_section(toml::parse(text), {});
    } catch (const toml::parse_error& error) {
      refuse(error.source().begin.line, toml_fault(error), example());
    }
    if (budget_.limits.empty()) throw Error(Error::Kind::kInput, say("{} has no limits", file_), example());
    std::ranges::stable_sort(budget_.limits, {}, &Limit::line);
    return std::move(budget_);
  }

 private:
  [[noreturn]] void refuse(std::size_t line, const Message& cause, Message next_step) const {
    throw Error(Error::Kind::kInput, say("{}: {}", place(file_, line), cause), std::move(next_step));
  }
  static std::size_t line_of(const toml::node& node) { return node.source().begin.line; }

  void check_nesting(std::string_view text) const {
    for (const std::string_view line : split(text, "\n")) {
      const std::size_t first = line.find_first_not_of(" \t");
      if (first == std::string_view::npos || line[first] == '#' || std::ranges::count(line, '.') <= kMostDots)
        continue;
      refuse(1 + std::ranges::count(text.substr(0, line.data() - text.data()), '\n'),
             say("it has over {} dots", kMostDots), say("Put each limit on a line of its own."));
    }
  }

  const toml::table& table_of(const toml::node& node, std::string_view key) const {
    if (!node.is_table()) refuse(line_of(node), say("{} must be a table", shown(key)), example());
    return *node.as_table();
  }

  // The whole file, or the part for a device or a scene, which `scope` names.
  void read_section(const toml::table& section, const Limit& scope) {
    config::Words known(std::begin(Limit::kKindNames), std::end(Limit::kKindNames));
    if (scope.device.empty()) known.emplace_back("device");
    if (scope.scene.empty()) known.emplace_back("scene");
    if (scope.device.empty() && scope.scene.empty())
      known.insert(known.end(), {"runs", "queries", kTargetTag});
    for (const auto& [key, node] : section) {
      const std::string word = lower_case(key.str());
      const auto found = std::ranges::find(known, word);
      if (found == known.end()) refuse_key(key.str(), node, known);
      if (word == "runs") {
        read_runs(node);
      } else if (word == kTargetTag) {
        read_target(node);
      } else if (word == "queries") {
        read_queries(table_of(node, word));
      } else if (word == "device" || word == "scene") {
        read_named_sections(node, word, scope);
      } else {
        Limit limit = scope;
        limit.kind = static_cast<Limit::Kind>(found - known.begin());
        read_limits(table_of(node, word), limit);
      }
    }
  }

  [[noreturn]] void refuse_key(std::string_view key, const toml::node& node,
                               const config::Words& known) const {
    if (lower_case(key) == kTargetTag) refuse_target(node);
    if (node.is_number())
      refuse(line_of(node), say("{} is under neither [max] nor [min]", shown(key)), example());
    refuse(line_of(node),
           say("{} is not part of a budget{}", shown(key), config::suggest(key, known).question()),
           say("Its tables are max, min, max_increase and max_decrease, also as in [device.\"Pixel "
               "6\".scene.\"menu\".max]."));
  }

  [[noreturn]] void refuse_target(const toml::node& node) const {
    refuse(line_of(node), say("target_fps is under a table"),
           say("Move it to the top of the budget, above the first table."));
  }

  void read_named_sections(const toml::node& sections, const std::string& word, Limit scope) {
    for (const auto& [name, node] : table_of(sections, word)) {
      if (name.str().empty())
        refuse(line_of(node), word == "device" ? say("a device has no name") : say("a scene has no name"),
               say("Give its name, or * for any."));
      (word == "device" ? scope.device : scope.scene) = name.str();
      read_section(table_of(node, name.str()), scope);
    }
  }

  void read_runs(const toml::node& node) {
    const std::string word = lower_case(node.value_or(std::string_view()));
    if (word != "each" && word != "median")
      refuse(line_of(node), say("runs has an unknown value"), say("Give \"each\" or \"median\"."));
    budget_.by_median = word == "median";
  }

  void read_target(const toml::node& node) {
    budget_.target_fps = node.is_number() ? node.value<double>() : std::nullopt;
    if (!(budget_.target_fps >= kLeastTargetFps && budget_.target_fps <= kMostTargetFps))
      refuse(line_of(node), say("{} is not a frame rate", kTargetTag),
             say("Give a number from {:g} to {:g}, such as 60.", kLeastTargetFps, kMostTargetFps));
  }

  void read_queries(const toml::table& table) {
    for (const auto& [name, node] : table) {
      if (!node.is_string())
        refuse(line_of(node), say("the query {} is not a text", shown(name.str())),
               say("Give its SQL in quotes, under [queries]."));
      budget_.queries.emplace(name.str(), node.as_string()->get());
    }
  }

  // TOML takes an id's dots for tables, so a name is the whole path.
  void read_limits(const toml::table& table, const Limit& outer) {
    for (const auto& [key, node] : table) {
      Limit limit = outer;
      limit.name += fmt::format("{}{}", outer.name.empty() ? "" : ".", key.str());
      limit.line = line_of(node);
      if (lower_case(limit.name) == kTargetTag) refuse_target(node);
      if (budget_.limits.size() == kMostLimits || limit.name.size() > 1000)
        refuse(limit.line, say("the budget is too large"),
               say("Keep to {} limits with short names.", kMostLimits));
      if (node.is_table()) {
        read_limits(*node.as_table(), limit);
      } else {
        read_amount(node, limit);
        budget_.limits.push_back(std::move(limit));
      }
    }
  }

  void read_amount(const toml::node& node, Limit& limit) const {
    constexpr double kNoNumber = std::numeric_limits<double>::quiet_NaN();
    const std::string_view text = node.value_or(std::string_view());
    const std::string_view unit = number_of(lower_case(limit.name)).unit;
    limit.is_percent = limit.needs_baseline() && text.ends_with('%');
    limit.amount = limit.is_percent   ? parse_percent(text).value_or(kNoNumber)
                   : node.is_number() ? node.value_or(kNoNumber)
                                      : parse_amount_in(unit, text).value_or(kNoNumber);
    if (std::isfinite(limit.amount) && (!limit.needs_baseline() || limit.amount >= 0)) return;
    const bool is_bare = unit.empty() || unit == "count";
    refuse(limit.line, say("the limit on {} is not a number that it can have", shown(limit.name)),
           limit.needs_baseline()
               ? say("Give 0 or more in the metric's unit, or a share in quotes, as in 2 or \"5%\".")
           : is_bare
               ? say("Give a number without quotes, as in 3.")
               : say("Give a number, which counts in {0}, or one with its unit in quotes, as in \"300 {1}\".",
                     unit, unit == "B" ? "MiB" : unit));
  }

  const Message& file_;
  Budget budget_;
};

}  // namespace

Budget parse_budget(std::string_view text, const Message& name) { return BudgetReader(name).read(text); }

Budget read_budget(const std::string& path) {
  return parse_budget(read_whole_file(path, kMaxBudgetBytes, FileContent::kText), path);
}

void resolve_names(Budget& budget, const Message& name, const Trials& runs) {
  const NumberNames names(runs);
  for (Limit& limit : budget.limits) {
    constexpr std::string_view kOfQuery = "query.";
    if (!limit.name.starts_with(kOfQuery) || !budget.queries.contains(limit.name.substr(kOfQuery.size())))
      limit.name = names.resolve(limit.name, place(name, limit.line));
  }
}

}  // namespace frameowl::compare
