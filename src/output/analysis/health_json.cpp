#include "output/analysis/json_parts.h"

namespace frameowl::result_json {
namespace {

Json problem_json(const Problem& problem) {
  return {{"kind", problem.kind}, {"message", problem.message}, {"makes_partial", problem.makes_partial}};
}

}  // namespace

Json health_json(const Health& health) {
  const auto id_of = [](Cause cause) { return info_of(cause).id; };
  return {{"complete", health.complete},
          {"problems", Json::array_of(health.problems, problem_json)},
          {"unchecked_causes", Json::array_of(health.unchecked_causes, id_of)}};
}

}  // namespace frameowl::result_json
