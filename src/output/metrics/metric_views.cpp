#include "output/metrics/metric_views.h"

#include <fmt/format.h>

#include <algorithm>

#include "json/schema.h"
#include "output/charts/metric_json.h"

namespace frameowl::metrics {
namespace {

constexpr std::pair<std::string_view, std::string_view> kGroups[] = {
    {"frames", "frames"}, {"gpu", "GPU"},         {"cpu", "CPU"},       {"memory", "memory"},
    {"disk", "disk"},     {"network", "network"}, {"energy", "energy"}, {"battery", "battery"},
    {"thermal", "heat"},  {"state", "state"}};

std::string_view availability(const Metric& metric) {
  return !metric.live ? "from files only" : metric.by_default ? "" : "only if --metrics names it";
}

std::string with_note(std::string_view text, std::string_view note) {
  return note.empty() ? std::string(text) : fmt::format("{} ({})", text, note);
}

std::string details(const Metric& metric) {
  const std::string recipe =
      metric.recipe.empty() ? "" : fmt::format("{} moves it {}", metric.recipe, metric.direction);
  const std::pair<std::string_view, std::string_view> rows[] = {
      {"Tells", metric.tells},   {"Cannot tell", metric.cannot_tell}, {"Unit", metric.unit},
      {"Scope", metric.scope},   {"Series per", metric.instances},    {"Better", metric.better},
      {"Source", metric.source}, {"Formula", metric.formula},         {"Policy", metric.policy},
      {"Fixture Lab", recipe},   {"Available", availability(metric)}};
  std::string text = fmt::format("{}: {}\n", metric.id, metric.title);
  for (const auto& [label, value] : rows) {
    if (!value.empty()) text += fmt::format("  {:<13}{}\n", label, value);
  }
  return text;
}

std::string cell(std::string_view text) {
  std::string escaped;
  for (const char letter : text) {
    if (letter == '|' || letter == '*' || letter == '_' || letter == '<') escaped += '\\';
    escaped += letter;
  }
  return escaped;
}

std::string markdown_row(const Metric& metric) {
  return fmt::format("| `{}` | {} | {} | {} | {} | {} | {}; `{}` |\n", metric.id,
                     cell(with_note(metric.title, availability(metric))), cell(metric.unit), metric.scope,
                     cell(metric.tells), cell(metric.cannot_tell), cell(metric.source), metric.formula);
}

}  // namespace

std::string to_text(const std::vector<Metric>& chosen) {
  if (chosen.size() == 1) return details(chosen[0]);
  std::size_t width = 0;
  for (const Metric& metric : chosen) width = std::max(width, metric.id.size());
  std::string text;
  const auto line = [&](std::string_view id, std::string_view unit, std::string_view scope,
                        std::string_view title) {
    text += fmt::format("{:<{}}  {:<11}  {:<17}  {}\n", id, width, unit, scope, title);
  };
  line("ID", "UNIT", "SCOPE", "TITLE");
  for (const Metric& metric : chosen)
    line(metric.id, metric.unit, metric.scope, with_note(metric.title, availability(metric)));
  return text + fmt::format("\n{} metrics. `frameowl metrics ID` says what one can and cannot tell.\n",
                            chosen.size());
}

std::string to_json(const std::vector<Metric>& chosen) {
  return json_document({{"metrics", Json::array_of(chosen, charts::metric_json)}});
}

std::string to_markdown(const std::vector<Metric>& chosen) {
  std::string text;
  for (const auto& [platform, name] : {std::pair{"ios", "iPhone"}, {"android", "Android"}}) {
    for (const auto& [group, title] : kGroups) {
      std::string rows;
      for (const Metric& metric : chosen) {
        if (metric.platform() == platform && metric.group == group) rows += markdown_row(metric);
      }
      if (rows.empty()) continue;
      text += fmt::format(
          "\n### {}: {}\n\n| Id | Title | Unit | Scope | Tells | Cannot tell | Source; formula "
          "|\n|---|---|---|---|---|---|---|\n{}",
          name, title, rows);
    }
  }
  return text;
}

}  // namespace frameowl::metrics
