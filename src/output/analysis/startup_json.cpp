#include "output/analysis/time_use_parts.h"

namespace frameowl::result_json {
namespace {

Json step_json(const Share& share) {
  const Culprit& culprit = share.culprit;
  return {{"cause", info_of(culprit.cause).id},
          {"title", culprit.title()},
          {"culprit", culprit.text()},
          {"ms", to_ms(share.lost)}};
}

Json startup_phase_json(const StartupPhase& phase) {
  Json json{{"name", phase.name}, {"title", title_of(phase)}, {"ms", to_ms(phase.span.length())}};
  add_span(json, phase.span).set("path", Json::array_of(phase.path, step_json));
  return json.set("sections", Json::array_of(phase.sections, section_json));
}

}  // namespace

Json startup_json(const Startup& startup) {
  return {{"kind", name_of(startup.kind)},
          {"start_ns", startup.start},
          {"first_frame_ms", to_millionth(startup.first_frame_ms)},
          {"fully_drawn_ms", to_millionth(startup.fully_drawn_ms)},
          {"phases", Json::array_of(startup.phases, startup_phase_json)}};
}

}  // namespace frameowl::result_json
