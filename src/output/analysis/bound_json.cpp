#include <cmath>

#include "output/analysis/bound_parts.h"

namespace frameowl::result_json {
namespace {

Json rate_json(Nanos interval) {
  return interval > 0 ? Json(std::round(100 / to_seconds(interval)) / 100) : Json();
}
Json words_or_null(const Message& words) { return words.empty() ? Json() : Json(words); }

Json pace_json(const Pace& pace) {
  if (!pace && pace.kept == 0) return {};
  return {{"fps", rate_json(pace ? pace.interval : 0)},
          {"basis", name_of(pace.basis)},
          {"kept_fps", rate_json(pace.kept)},
          {"text", summary_text::pace_text(pace)}};
}

Json stage_json(const Bound::Stage& stage) {
  return {
      {"role", stage.role}, {"thread", text_or_null(stage.thread)}, {"work_ms", to_millionth(stage.work_ms)}};
}

Json frame_part_json(const Share& share) {
  return {{"cause", info_of(share.culprit.cause).id},
          {"title", share.culprit.title()},
          {"culprit", share.culprit.text()},
          {"ms", to_ms(share.lost)},
          {"usual_fix", share.culprit.usual_fix()}};
}

Json bound_json(const Bound& bound) {
  return {{"kind", name_of(bound.kind)},
          {"thread", text_or_null(bound.stage() != nullptr ? bound.stage()->thread : std::string_view())},
          {"work_ms", to_millionth(bound.work_ms())},
          {"headroom_fps", to_millionth(bound.headroom_fps())},
          {"fps", to_millionth(bound.fps)},
          {"possible_fps", to_millionth(bound.possible_fps())},
          {"capped_by", text_or_null(name_of(bound.cap))},
          {"candidate", bound.is_candidate},
          {"gpu_ms", to_millionth(bound.gpu_ms)},
          {"low_clock_percent", to_millionth(bound.low_clock_percent)},
          {"stages", Json::array_of(bound.stages, stage_json)},
          {"path", Json::array_of(bound.path, frame_part_json)},
          {"text", summary_text::bound_text(bound)},
          {"work_text", words_or_null(summary_text::work_text(bound))},
          {"headroom_text", words_or_null(summary_text::headroom_text(bound))}};
}

}  // namespace

void add_pace_and_bound(Json& object, const FrameSummary& summary) {
  object.set("pace", pace_json(summary.pace))
      .set("bound", summary.bound ? bound_json(*summary.bound) : Json());
}

}  // namespace frameowl::result_json
