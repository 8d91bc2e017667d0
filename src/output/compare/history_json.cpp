#include "output/compare/history_json.h"

#include "output/compare/number_views.h"

namespace frameowl::compare {
namespace {

Json subject_json(const History::Subject& subject) {
  return {{"app", subject.app}, {"device", subject.device}, {"format", subject.format}};
}

Json spoilt_json(const History::Spoilt& run) {
  return {{"item", run.item}, {"name", run.name}, {"failed", run.failed}, {"why", run.why}};
}

Json build_json(const History::Build& build) {
  return {{"name", build.name},
          {"date_ms", build.date_ms},
          {"items", Json::array_of(build.items)},
          {"files", build.files},
          {"spoilt", Json::array_of(build.spoilt, spoilt_json)}};
}

Json point_json(const Trend::Point& point) {
  return {{"value", point.value},
          {"runs", Json::array_of(point.runs)},
          {"max", point.max},
          {"min", point.min},
          {"breaks_budget", point.breaks_budget}};
}

Json step_json(const Trend::Step& step) {
  return {{"first", step.first},
          {"from", step.from},
          {"to", step.to},
          {"last", step.last},
          {"before", step.before},
          {"after", step.after},
          {"verdict", name_of(step.outcome)}};
}

Json trend_json(const Trend& trend) {
  return number_json(trend.number)
      .set("points", Json::array_of(trend.points, point_json))
      .set("steps", Json::array_of(trend.steps, step_json));
}

}  // namespace

Json to_json(const History& history) {
  return {{"subjects", Json::array_of(history.subjects, subject_json)},
          {"subject", subject_json(history.subject)},
          {"scenes", Json::array_of(history.scenes)},
          {"scene", history.scene},
          {"simulated", history.simulated},
          {"builds", Json::array_of(history.builds, build_json)},
          {"metrics", Json::array_of(history.numbers, number_json)},
          {"trends", Json::array_of(history.trends, trend_json)},
          {"warnings", Json::array_of(history.warnings)},
          {"idle_limits", Json::array_of(history.idle_limits)}};
}

}  // namespace frameowl::compare
