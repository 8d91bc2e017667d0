#include <nlohmann/json.hpp>

#include "views/config/config_views.h"

namespace frameowl::config {
namespace {

using Json = nlohmann::ordered_json;

std::string dump(const Json& json) { return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n'; }

Json problems_json(const std::vector<Problem>& problems) {
  Json list = Json::array();
  for (const Problem& problem : problems) {
    list.push_back({{"line", problem.line},
                    {"column", problem.column},
                    {"severity", name_of(problem.severity)},
                    {"rule", problem.rule},
                    {"message", problem.message},
                    {"fixable", !problem.repair.empty()}});
  }
  return list;
}

void put(Json& object, const char* key, const Measured& value) {
  object[key] = value ? Json(*value) : Json();
  if (!value) object["missing"][key] = value.reason();
}

Json stage_json(const Stage& stage) {
  Json json;
  json["layer"] = stage.layer == Stage::Layer::kKernel    ? "kernel"
                  : stage.layer == Stage::Layer::kCentral ? "central"
                                                          : "shared-memory";
  if (stage.layer == Stage::Layer::kCentral) {
    json["index"] = stage.index;
    json["policy"] = stage.ring ? "ring" : "discard";
    put(json, "seconds_before_trigger", stage.seconds_before_trigger);
  }
  json["mib"] = stage.mib;
  json["basis"] = name_of(stage.basis);
  put(json, "mib_per_s", stage.mib_per_s);
  put(json, "seconds_kept", stage.seconds_kept);
  put(json, "seconds_needed", stage.seconds_needed);
  put(json, "headroom", stage.headroom());
  return json;
}

}  // namespace

std::string lint_json(const std::vector<Problem>& problems, const std::vector<Problem>& repaired) {
  return dump({{"problems", problems_json(problems)}, {"fixed", problems_json(repaired)}});
}

std::string estimate_json(const Estimate& estimate) {
  Json json = {{"sources", Json::array()}, {"buffers", Json::array()}, {"upstream", Json::array()}};
  for (const SourceRate& source : estimate.sources) {
    Json row = {{"name", source.name}, {"buffer", source.buffer}, {"basis", name_of(source.basis)}};
    put(row, "mib_per_s", source.mib_per_s);
    json["sources"].push_back(row);
  }
  for (const Stage& stage : estimate.stages) {
    json[stage.layer == Stage::Layer::kCentral ? "buffers" : "upstream"].push_back(stage_json(stage));
  }
  json["first_to_lose"] = estimate.weakest ? stage_json(estimate.stages[*estimate.weakest]) : Json();
  json["notes"] = estimate.notes;
  return dump(json);
}

}  // namespace frameowl::config
