#include <fmt/format.h>

#include <cctype>

#include "catalog/language.h"
#include "json/schema.h"
#include "json/values.h"
#include "output/compare/compare_views.h"
#include "output/compare/reason_words.h"

// What helps to write a budget.
namespace frameowl::compare {
namespace {

// TOML's strings have JSON's escapes.
std::string key(const std::string& name) {
  const auto is_bare = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c == '-'; };
  return !name.empty() && std::ranges::all_of(name, is_bare) ? name : Json(name).text();
}

std::string table_name(const Limit& limit) {
  return fmt::format("[{}{}{}]", limit.device.empty() ? "" : fmt::format("device.{}.", key(limit.device)),
                     limit.scene.empty() ? "" : fmt::format("scene.{}.", key(limit.scene)),
                     limit.kind_name());
}

Json run_json(const Trial* run) {
  Json values = Json::object();
  Json missing = Json::object();
  for (const auto& [name, value] : run->values) {
    values.set(name, number_or_null(value.value));
    if (!value.value) missing.set(name, value.value.reason());
  }
  return {{"run", run->label},
          {"app", text_or_null(run->app)},
          {"device", text_or_null(run->device)},
          {"scene", text_or_null(run->scene)},
          {"simulated", run->simulated},
          {"values", values},
          {"missing", missing}};
}

}  // namespace

Page page_of(const Trials& runs) {
  Page page;
  for (const Trial* run : runs) {
    const Message name =
        say_joined({run->label, run->device.empty() ? Message() : say("device {}", key(run->device)),
                    run->scene.empty() ? Message() : say("scene {}", key(run->scene))});
    page.heading(run->simulated ? say("SIMULATED {}", name) : name);
    Page::Table table = {"lll", {say("Name"), say("Unit"), say("Value")}};
    for (const auto& [id, value] : run->values) {
      table.rows.push_back({{id, number_of(id).unit,
                             value.value ? Message(exact_number(*value.value))
                                         : say("missing: {}", reason_words(value.value.reason()))},
                            value.value ? Page::Style::kPlain : Page::Style::kFaint});
    }
    page.table(std::move(table));
  }
  return page;
}

Json to_json(const Trials& runs) {
  return {{"schema", kJsonSchema}, {"runs", Json::array_of(runs, run_json)}};
}

std::string to_toml(const Budget& budget) {
  std::vector<std::pair<std::string, std::string>> tables;
  for (const Limit& limit : budget.limits) {
    const std::string name = table_name(limit);
    auto table = std::ranges::find(tables, name, &std::pair<std::string, std::string>::first);
    if (table == tables.end()) table = tables.insert(table, {name, ""});
    table->second += fmt::format("{} = {:.12g}\n", key(limit.name), limit.amount);
  }
  const auto comment = [](const Message& words) { return "# " + catalog::spelled(words) + '\n'; };
  std::string text =
      comment(say("Proposed by frameowl check --init: the worst of the runs, with room for noise."));
  if (budget.simulated) text += comment(say("SIMULATED: these runs are not a real phone's."));
  if (budget.target_fps) text += fmt::format("target_fps = {:.12g}\n", *budget.target_fps);
  for (const auto& [name, lines] : tables) text += fmt::format("\n{}\n{}", name, lines);
  return text;
}

}  // namespace frameowl::compare
