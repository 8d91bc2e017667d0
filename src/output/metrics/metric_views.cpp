#include "output/metrics/metric_views.h"

#include <fmt/format.h>

#include <algorithm>

#include "catalog/language.h"
#include "catalog/numbers.h"
#include "catalog/unit_words.h"
#include "json/schema.h"
#include "output/charts/metric_json.h"
#include "output/terminal/terminal_text.h"

namespace frameowl::metrics {
namespace {

const std::pair<std::string_view, Message> kGroups[] = {{"frames", say("frames")},
                                                        {"gpu", "GPU"},
                                                        {"cpu", "CPU"},
                                                        {"memory", say("memory")},
                                                        {"disk", say("disk")},
                                                        {"network", say("network")},
                                                        {"energy", say("energy")},
                                                        {"battery", say("battery")},
                                                        {"thermal", say("heat")},
                                                        {"state", say("state")}};

Message entry_words(const Metric& metric, std::string_view key) {
  return catalog::number_of(metric.id).entry->words(key);
}

Message availability(const Metric& metric) {
  return !metric.live ? say("from files only") : metric.by_default ? "" : say("only if --metrics names it");
}

Message noted_title(const Metric& metric) {
  const Message note = availability(metric);
  return note.empty() ? entry_words(metric, "title") : say("{} ({})", entry_words(metric, "title"), note);
}

Message recipe_of(const Metric& metric) {
  if (metric.recipe.empty()) return {};
  return metric.direction == "up" ? say("{} moves it up", metric.recipe)
                                  : say("{} moves it down", metric.recipe);
}

std::string details(const Metric& metric) {
  const std::pair<Message, Message> rows[] = {{say("Tells"), entry_words(metric, "tells")},
                                              {say("Cannot tell"), entry_words(metric, "cannot_tell")},
                                              {say("Unit"), catalog::unit_words(metric.unit)},
                                              {say("Scope"), metric.scope},
                                              {say("Series per"), metric.instances},
                                              {say("Better"), metric.better.empty()      ? ""
                                                              : metric.better == "lower" ? say("lower")
                                                                                         : say("higher")},
                                              {say("Source"), entry_words(metric, "source")},
                                              {say("Formula"), metric.formula},
                                              {say("Policy"), metric.policy},
                                              {"Fixture Lab", recipe_of(metric)},
                                              {say("Available"), availability(metric)}};
  Message text = say("{}: {}", metric.id, entry_words(metric, "title")) + "\n";
  for (const auto& [label, value] : rows) {
    if (!value.empty()) text += "  " + left_aligned(label, 13) + value + "\n";
  }
  return catalog::spelled(text);
}

std::string cell(const Message& words) {
  std::string escaped;
  for (const char letter : catalog::spelled(words)) {
    if (letter == '|' || letter == '*' || letter == '_' || letter == '<') escaped += '\\';
    escaped += letter;
  }
  return escaped;
}

std::string markdown_row(const Metric& metric) {
  return fmt::format("| `{}` | {} | {} | {} | {} | {} | {}; `{}` |\n", metric.id, cell(noted_title(metric)),
                     cell(catalog::unit_words(metric.unit)), metric.scope, cell(entry_words(metric, "tells")),
                     cell(entry_words(metric, "cannot_tell")), cell(entry_words(metric, "source")),
                     metric.formula);
}

}  // namespace

std::string to_text(const std::vector<Metric>& chosen) {
  if (chosen.size() == 1) return details(chosen[0]);
  std::size_t width = 0;
  for (const Metric& metric : chosen) width = std::max(width, metric.id.size());
  std::string text;
  const auto line = [&](std::string_view id, const Message& unit, const Message& scope,
                        const Message& title) {
    text += fmt::format("{:<{}}  {}  {}  {}\n", id, width, left_aligned(unit, 11), left_aligned(scope, 17),
                        catalog::spelled(title));
  };
  line("ID", say("UNIT"), say("SCOPE"), say("TITLE"));
  for (const Metric& metric : chosen)
    line(metric.id, catalog::unit_words(metric.unit), metric.scope, noted_title(metric));
  return fmt::format(
      "{}\n{}\n", text,
      catalog::spelled(
          say("{} metrics. `frameowl metrics ID` says what one can and cannot tell.", chosen.size())));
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
          "\n### {}: {}\n\n{}\n|---|---|---|---|---|---|---|\n{}", name, catalog::spelled(title),
          catalog::spelled(say("| Id | Title | Unit | Scope | Tells | Cannot tell | Source; formula |")),
          rows);
    }
  }
  return text;
}

}  // namespace frameowl::metrics
