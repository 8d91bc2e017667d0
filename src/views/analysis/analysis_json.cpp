#include <cmath>
#include <nlohmann/json.hpp>

#include "views/analysis/analysis_views.h"

namespace frameowl {
namespace {

using Json = nlohmann::ordered_json;

constexpr int kSchema = 1;

// Sets `name`; a missing value is null, with its reason under "missing".
void put(Json& object, const char* name, const Measured& value) {
  if (!value) {
    object[name] = nullptr;
    object["missing"][name] = value.reason();
  } else if (*value == std::floor(*value) && std::abs(*value) < 1e15) {
    object[name] = static_cast<std::int64_t>(*value);
  } else {
    object[name] = std::round(*value * 1e6) / 1e6;
  }
}

Json text_or_null(std::string_view text) { return text.empty() ? Json() : Json(text); }

template <class Items, class Convert>
Json list_of(const Items& items, const Convert& convert) {
  Json list = Json::array();
  list.get_ref<Json::array_t&>().reserve(items.size());
  for (const auto& item : items) list.push_back(convert(item));
  return list;
}

// Room for all members at once, as an ordered object copies them each time it grows.
Json new_object(std::size_t members) {
  Json object = Json::object();
  object.get_ref<Json::object_t&>().reserve(members);
  return object;
}

Json share_json(const Trace& trace, const Share& share) {
  Json json = new_object(8);
  json["cause"] = info_of(share.cause).id;
  json["ms"] = to_ms(share.lost);
  json["where"] = share.full_text();
  json["phase"] = text_or_null(share.cause == Cause::kUiWork ? info_of(share.phase).id : "");
  json["tid"] = share.evidence.thread == kNone ? Json() : Json(trace.threads[share.evidence.thread].tid);
  json["start_ns"] = share.evidence.span.start;
  json["end_ns"] = share.evidence.span.end;
  json["stack"] = share.stack;
  return json;
}

Json incident_json(const Trace& trace, const Incident& incident) {
  Json json = new_object(8);
  json["kind"] = name_of(incident.kind);
  json["start_ns"] = incident.span.start;
  json["end_ns"] = incident.span.end;
  json["lost_ms"] = to_ms(incident.lost);
  json["frames"] = incident.frames;
  json["cause"] = info_of(incident.top().cause).id;
  json["culprit"] = incident.top().full_text();
  json["breakdown"] =
      list_of(incident.breakdown, [&](const Share& share) { return share_json(trace, share); });
  return json;
}

Json culprit_json(const Culprit& culprit) {
  return {{"cause", info_of(culprit.cause).id},
          {"phase", text_or_null(culprit.cause == Cause::kUiWork ? info_of(culprit.phase).id : "")},
          {"culprit", culprit.where},
          {"lost_ms", to_ms(culprit.lost)},
          {"frames", culprit.frames},
          {"stalls", culprit.stalls},
          {"usual_fix", culprit.usual_fix()}};
}

Json startup_json(const Startup& startup) {
  Json json = {{"kind", name_of(startup.kind)}, {"start_ns", startup.start}};
  put(json, "first_frame_ms", startup.first_frame_ms);
  put(json, "fully_drawn_ms", startup.fully_drawn_ms);
  return json;
}

Json app_json(const Trace& trace, const App& app) {
  Json json = new_object(64);
  json["name"] = text_or_null(app.name);
  json["pid"] = app.pid;
  json["system"] = app.system;
  json["debuggable"] = app.debuggable ? Json(*app.debuggable) : Json();
  json["missing"] = Json::object();
  for (const auto& [name, value] : named_values(app)) put(json, name, value);
  json["frame_time_basis"] = text_or_null(app.frames.empty()             ? ""
                                          : app.summary.timed_by_present ? "present"
                                                                         : "frame-end");
  json["notes"] = app.notes;
  json["startups"] = list_of(app.startups, startup_json);
  json["culprits"] = list_of(app.culprits, culprit_json);
  json["incidents"] =
      list_of(app.incidents, [&](const Incident& incident) { return incident_json(trace, incident); });
  return json;
}

Json finding_json(const Trace& trace, const Finding& finding) {
  const auto stack_json = [&](const Finding::Stack& stack) {
    return Json{{"functions", stack.functions}, {finding.stack_unit, stack.weight}};
  };
  return {{"id", finding.id},
          {"observation", finding.observation},
          {"candidates", finding.candidates},
          {"next_check", finding.next_check},
          {"cannot_conclude", finding.cannot_conclude},
          {"remedy", finding.remedy},
          {"owner", finding.owner == Finding::Owner::kApp ? "app" : "platform"},
          {"pid", finding.process == kNone ? Json() : Json(trace.processes[finding.process].pid)},
          {"start_ns", finding.evidence ? Json(finding.evidence->start) : Json()},
          {"end_ns", finding.evidence ? Json(finding.evidence->end) : Json()},
          {"values", finding.values},
          {"stacks", list_of(finding.stacks, stack_json)}};
}

Json health_json(const Health& health) {
  const auto problem_json = [](const Problem& problem) {
    return Json{
        {"kind", problem.kind}, {"message", problem.message}, {"makes_partial", problem.makes_partial}};
  };
  return {
      {"complete", health.complete},
      {"problems", list_of(health.problems, problem_json)},
      {"unchecked_causes", list_of(health.unchecked_causes, [](Cause cause) { return info_of(cause).id; })}};
}

}  // namespace

std::string analysis_json(const Trace& trace, const Analysis& analysis, std::string_view file) {
  Json json = new_object(6);
  json["schema"] = kSchema;
  json["source"] = {{"file", file},
                    {"format", trace.capture.format},
                    {"simulated", trace.capture.simulated},
                    {"device", text_or_null(trace.capture.fingerprint)},
                    {"start_ns", trace.span.start},
                    {"end_ns", trace.span.end}};
  json["window"] = {{"start_ns", analysis.window.start},
                    {"end_ns", std::min(analysis.window.end, trace.span.end)}};
  json["health"] = health_json(analysis.health);
  json["apps"] = list_of(analysis.apps, [&](const App& app) { return app_json(trace, app); });
  json["findings"] =
      list_of(analysis.findings, [&](const Finding& finding) { return finding_json(trace, finding); });
  return json.dump(1, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace frameowl
