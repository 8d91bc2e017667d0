#include <fmt/core.h>

#include <set>

#include "app/gates/budget_file.h"
#include "app/gates/gates.h"
#include "app/trends/trends.h"
#include "gate/compare/runs_of.h"
#include "output/compare/compare_views.h"
#include "output/compare/history_json.h"
#include "server/body.h"
#include "server/routes/groups.h"

namespace frameowl::server {
namespace {

constexpr std::size_t kMostListed = 100;

std::vector<std::string> short_list(const Request& request, const std::string& name) {
  std::vector<std::string> items = request.list(name);
  if (items.size() > kMostListed)
    throw Refusal(Status::kBadRequest, say("\"{}\" is too long", name), say("Give at most {}.", kMostListed));
  return items;
}

compare::CompareOptions::Side side_of(const Request& request, const std::string& name) {
  const std::vector<std::string> ids = short_list(request, name);
  if (ids.empty())
    throw Refusal(Status::kBadRequest, say("\"{}\" names no run", name),
                  say("Give ids of the library, with commas."));
  const std::string scene =
      request.text(name + "_scene").empty() ? request.text("scene") : request.text(name + "_scene");
  return {{ids, request.text("app"), request.time(name + "_from", kSecond),
           request.time(name + "_to", kSecond), request.flag("by_scene").value_or(false) || !scene.empty()},
          scene};
}

// Trials are told apart by their files' names, which in a library may repeat.
std::vector<compare::Trial> load(Services& services, const compare::Selection& selection) {
  std::vector<compare::Trial> runs;
  std::set<std::string> ids;
  std::map<std::string, int> names;
  for (const std::string& id : selection.files) {
    if (!ids.insert(id).second) continue;
    const std::shared_ptr<const OpenItem> item = services.items.open(id);
    const int namesakes = ++names[item->name()];
    const std::string name = namesakes == 1 ? item->name() : fmt::format("{} ({})", item->name(), id);
    const std::optional<Analysis> own = item->analysis_of(selection.app, selection.from, selection.to);
    std::ranges::move(
        compare::runs_of(item->run(), own ? *own : item->analysis(), name, selection.with_scenes),
        std::back_inserter(runs));
  }
  return runs;
}

Response comparison(Services& services, const Request& request) {
  const std::string format = request.choice("format", {"json", "html", "markdown"});
  const compare::CompareOptions options = {side_of(request, "before"), side_of(request, "after"),
                                           request.list("primary")};
  const std::vector<compare::Trial> before = load(services, options.before.selection);
  const compare::Comparison result = compare_loaded(before, load(services, options.after.selection), options);
  if (format == "html")
    return Response("text/html; charset=utf-8", to_html(result)).as_download("comparison.html");
  if (format == "markdown")
    return Response("text/markdown; charset=utf-8", page_of(result).markdown()).as_download("comparison.md");
  return to_json(result);
}

}  // namespace

Routes compare_routes(Services& services) {
  compare::Trends* const trends = &services.trends;
  const auto history = [trends](const Request& request) -> Response {
    return to_json(trends->history({{request.text("app"), request.text("device"), request.text("kind")},
                                    request.text("scene"),
                                    short_list(request, "metrics")}));
  };
  const auto budget = [trends](const Request& request) -> Response {
    return Json{{"text", trends->budget_text(request.text("app"))}};
  };
  const auto set_budget = [trends, budget](const Request& request) -> Response {
    const Body body(request, {"text", "strict"});
    const std::optional<std::string> text = body.text("text", compare::kMaxBudgetBytes);
    if (!text)
      throw Refusal(Status::kBadRequest, say("\"text\" is missing"),
                    say("Give the budget's TOML, or an empty text to remove it."));
    try {
      trends->set_budget(request.text("app"), *text, body.flag("strict"));
    } catch (const compare::Trends::IdleLimits& idle) {
      throw Refusal(Status::kConflict, idle.cause(), idle.next_step());
    }
    return budget(request);
  };
  return {{"GET", "/api/compare", with(services, comparison)},
          {"GET", "/api/trends", history},
          {"GET", "/api/budget", budget},
          {"POST", "/api/budget", set_budget}};
}

}  // namespace frameowl::server
