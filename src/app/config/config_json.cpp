#include "app/config/config_views.h"
#include "json/schema.h"

namespace frameowl::config {
namespace {

Json problem_json(const Problem& problem) {
  return {{"line", problem.line}, {"column", problem.column},   {"severity", name_of(problem.severity)},
          {"rule", problem.rule}, {"message", problem.message}, {"fixable", !problem.repair.empty()}};
}

Json source_json(const SourceRate& source) {
  return {{"name", source.name},
          {"buffer", source.buffer},
          {"basis", name_of(source.basis)},
          {"mib_per_s", source.mib_per_s}};
}

Json stage_json(const Stage& stage) {
  Json json{{"layer", stage.layer == Stage::Layer::kKernel    ? "kernel"
                      : stage.layer == Stage::Layer::kCentral ? "central"
                                                              : "shared-memory"}};
  if (stage.layer == Stage::Layer::kCentral) {
    json.set("index", stage.index).set("policy", stage.ring ? "ring" : "discard");
    json.set("seconds_before_trigger", stage.seconds_before_trigger);
  }
  json.set("mib", stage.mib).set("basis", name_of(stage.basis));
  json.set("mib_per_s", stage.mib_per_s);
  json.set("seconds_kept", stage.seconds_kept);
  json.set("seconds_needed", stage.seconds_needed);
  json.set("headroom", stage.headroom());
  return json;
}

}  // namespace

std::string lint_json(const std::vector<Problem>& problems, const std::vector<Problem>& repaired) {
  const Json json{{"problems", Json::array_of(problems, problem_json)},
                  {"fixed", Json::array_of(repaired, problem_json)}};
  return json_document(json);
}

std::string estimate_json(const Estimate& estimate) {
  Json buffers = Json::array();
  Json upstream = Json::array();
  for (const Stage& stage : estimate.stages) {
    (stage.layer == Stage::Layer::kCentral ? buffers : upstream).push(stage_json(stage));
  }
  const Json json{
      {"sources", Json::array_of(estimate.sources, source_json)},
      {"buffers", buffers},
      {"upstream", upstream},
      {"first_to_lose", estimate.weakest ? stage_json(estimate.stages[*estimate.weakest]) : Json()},
      {"notes", Json::array_of(estimate.notes)}};
  return json_document(json);
}

}  // namespace frameowl::config
