#include "output/analysis/json_parts.h"

namespace frameowl::result_json {
namespace {

Json problem_json(const Problem& problem) {
  return {{"kind", problem.kind}, {"message", problem.message}, {"makes_partial", problem.makes_partial}};
}

Json coverage_json(const Coverage& coverage) {
  const auto gap = [](const Gap& each) -> Json { return span_json(each.span).set("reason", each.reason); };
  return {{"seen_ms", to_ms(coverage.seen)},
          {"share", to_millionth(coverage.share())},
          {"unseen", Json::array_of(coverage.unseen, gap)},
          {"doubtful", Json::array_of(coverage.doubtful, gap)}};
}

}  // namespace

Json health_json(const Health& health) {
  const auto id_of = [](Cause cause) { return info_of(cause).id; };
  Json coverage = Json::object();
  for (const auto& [source, seen] : health.coverage) coverage.set(name_of(source), coverage_json(seen));
  return {{"complete", health.complete},
          {"problems", Json::array_of(health.problems, problem_json)},
          {"unchecked_causes", Json::array_of(health.unchecked_causes, id_of)},
          {"coverage", coverage},
          {"possible_freezes", Json::array_of(health.possible_freezes, span_json)}};
}

}  // namespace frameowl::result_json
