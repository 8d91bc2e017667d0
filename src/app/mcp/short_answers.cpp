#include "app/mcp/short_answers.h"

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "base/text.h"
#include "catalog/language.h"

namespace frameowl::mcp {
namespace {

constexpr std::size_t kMostItems = 5;

Json brief(const Message& words) {
  constexpr std::size_t kLongest = 240;
  const std::string text = catalog::spelled(words);
  return text.size() <= kLongest ? text : text.substr(0, kLongest) + "…";
}

Measured rounded(const Measured& value) { return value ? std::round(*value * 100) / 100 : value; }
Measured in_ms(Nanos time) { return rounded(to_ms(time)); }

// Sets `name` to the first of the items that are wanted, and "more_NAME" to how many others there are.
template <class Items, class Convert>
void add_first(Json& object, const std::string& name, const Items& items, std::size_t most,
               const Convert& convert) {
  Json list = Json::array();
  std::size_t count = 0;
  for (const auto& item : items) {
    if (const std::optional<Json> json = convert(item); json && ++count <= most) list.push(*json);
  }
  if (count > 0) object.set(name, list);
  if (count > most) object.set("more_" + name, count - most);
}

std::optional<Json> brief_item(const Message& words) { return brief(words); }

std::size_t first_incident_of(const Analysis& analysis, const App& app) {
  std::size_t id = 0;
  for (const App* other = analysis.apps.data(); other != &app; ++other) id += other->incidents.size();
  return id;
}

void add_app(const Analysis& analysis, const App& app, Json& answer) {
  constexpr std::string_view kHeadline[] = {
      "frames", "late",     "dropped",           "stalls",           "fps",
      "jank",   "big_jank", "frame_time_p95_ms", "frame_time_max_ms"};
  Json numbers = Json::object();
  for (const NamedValue& number : named_values(app)) {
    if (std::ranges::count(kHeadline, number.name) > 0) numbers.set(number.name, rounded(number.value));
  }
  answer.set("app", brief(app.name))
      .set("pid", app.pid != 0 ? Json(app.pid) : Json())
      .set("numbers", numbers);
  add_first(answer, "startups", app.startups, 2, [](const Startup& startup) {
    Json phases = Json::object();
    for (const StartupPhase& phase : startup.phases) phases.set(phase.name, in_ms(phase.span.length()));
    return Json{{"kind", name_of(startup.kind)},
                {"first_frame_ms", rounded(startup.first_frame_ms)},
                {"phases_ms", phases}};
  });
  add_first(answer, "culprits", app.culprits, kMostItems, [&](const CulpritTotal& total) {
    return Json{{"cause", info_of(total.culprit.cause).id},
                {"culprit", brief(total.culprit.text())},
                {"lost_ms", in_ms(total.lost)},
                {"incidents", total.incidents.size()},
                {"worst_incident", first_incident_of(analysis, app) + total.incidents.front()}};
  });
  add_first(answer, "findings", analysis.findings, 3, [&](const Finding& finding) -> std::optional<Json> {
    if (finding.process != kNone && std::ranges::count(app.processes, finding.process) == 0)
      return std::nullopt;
    return Json{
        {"id", finding.id}, {"observation", brief(finding.observation)}, {"remedy", brief(finding.remedy)}};
  });
}

Json incident_answer(const App& app, const Incident& incident) {
  constexpr std::size_t kMostCalls = 25;
  Json answer = {{"app", brief(app.name)},          {"kind", name_of(incident.kind)},
                 {"ts", incident.span.start},       {"dur", incident.span.length()},
                 {"lost_ms", in_ms(incident.lost)}, {"frames", incident.frames}};
  add_first(answer, "shares", incident.breakdown, kMostItems, [](const Share& share) {
    return Json{{"cause", info_of(share.culprit.cause).id},
                {"culprit", brief(share.full_text())},
                {"lost_ms", in_ms(share.lost)},
                {"tid", share.thread.tid != 0 ? Json(share.thread.tid) : Json()},
                {"ts", share.evidence.start},
                {"dur", share.evidence.length()},
                {"usual_fix", share.culprit.usual_fix()}};
  });
  add_first(answer, "calls", incident.calls, kMostCalls, [&](const Call& call) -> std::optional<Json> {
    if (call.total * 20 < incident.span.length()) return std::nullopt;
    return Json{{"depth", call.depth}, {"name", shortened(call.name)}, {"total_ms", in_ms(call.total)}};
  });
  return answer;
}

}  // namespace

Json short_analysis(const OpenFile& file, const std::string& app) {
  const Analysis& analysis = file.analysis;
  Json answer = {{"simulated", file.run.capture.simulated},
                 {"complete", analysis.health.complete},
                 {"seconds", rounded(to_seconds(analysis.window.length()))}};
  add_first(answer, "problems", analysis.health.problems, 2,
            [](const Problem& problem) { return brief(problem.message); });
  const auto chosen = std::ranges::find_if(analysis.apps, [&](const App& each) {
    return std::to_string(each.pid) == app || contains(lower_case(each.name), lower_case(app));
  });
  if (chosen != analysis.apps.end()) {
    add_app(analysis, *chosen, answer);
  } else if (!app.empty()) {
    throw Error(Error::Kind::kUsage, say("the file has no app \"{}\"", app),
                say("Leave out the app to see what it has."));
  } else {
    answer.set("app", Json());
  }
  add_first(answer, "other_apps", analysis.apps, kMostItems, [&](const App& other) -> std::optional<Json> {
    if (chosen != analysis.apps.end() && &other == &*chosen) return std::nullopt;
    return Json{{"app", brief(other.name)}, {"incidents", other.incidents.size()}};
  });
  return answer;
}

Json short_incident(const OpenFile& file, std::int64_t id) {
  std::int64_t first = 0;
  for (const App& app : file.analysis.apps) {
    if (id >= first && id - first < std::ssize(app.incidents))
      return incident_answer(app, app.incidents[id - first]).set("simulated", file.run.capture.simulated);
    first += std::ssize(app.incidents);
  }
  throw Error(Error::Kind::kUsage, say("there is no incident {}", id),
              say("Take an id from the tool analyze, or from the table incident."));
}

Json short_comparison(const compare::Comparison& comparison) {
  Json answer = {{"outcome", name_of(comparison.outcome)}, {"simulated", comparison.simulated}};
  if (!comparison.reason.empty()) answer.set("reason", comparison.reason);
  if (comparison.more_runs) answer.set("more_runs", *comparison.more_runs);
  add_first(answer, "parts", comparison.parts, 3, [](const compare::Part& part) {
    Json json = {{"scene", brief(part.scene)}, {"outcome", name_of(part.outcome)}};
    add_first(json, "numbers", part.metrics, 2 * kMostItems,
              [](const compare::MetricChange& change) -> std::optional<Json> {
                if (!change.primary && !change.is_decided()) return std::nullopt;
                Json number = {{"name", brief(change.number.id)},
                               {"before", rounded(change.before)},
                               {"after", rounded(change.after)},
                               {"outcome", name_of(change.outcome)}};
                return change.reason.empty() ? number : number.set("reason", change.reason);
              });
    add_first(json, "gone", part.gone, kMostItems, brief_item);
    add_first(json, "came", part.came, kMostItems, brief_item);
    return json;
  });
  add_first(answer, "warnings", comparison.warnings, kMostItems,
            [](const compare::Warning& warning) { return brief(warning.message); });
  return answer;
}

Json short_check(const compare::CheckResult& result) {
  Json answer = {
      {"status", name_of(result.status)}, {"simulated", result.simulated}, {"limits", result.limits.size()}};
  for (const compare::Status status : {compare::Status::kFail, compare::Status::kInconclusive}) {
    add_first(answer, status == compare::Status::kFail ? "failed" : "undecided", result.limits,
              2 * kMostItems, [&](const compare::LimitResult& limit) -> std::optional<Json> {
                if (limit.status != status) return std::nullopt;
                Json json = {{"name", brief(limit.limit.name)},
                             {"kind", limit.limit.kind_name()},
                             {"bound", limit.bound},
                             {"value", rounded(limit.value)}};
                if (!limit.scene.empty()) json.set("scene", brief(limit.scene));
                return limit.reason.empty() ? json : json.set("reason", limit.reason);
              });
  }
  add_first(answer, "problems", result.problems, kMostItems,
            [](const compare::RunProblem& problem) { return brief(problem.message); });
  add_first(answer, "notes", result.notes, kMostItems, brief_item);
  return answer;
}

}  // namespace frameowl::mcp
