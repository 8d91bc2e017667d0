#include "output/analysis/json_parts.h"

namespace frameowl::result_json {
namespace {

Json cause_and_phase(Cause cause, UiPhase phase) {
  return {{"cause", info_of(cause).id},
          {"phase", cause == Cause::kUiWork ? Json(info_of(phase).id) : Json()}};
}

Json share_json(const Run& run, const Share& share) {
  const ThreadId thread = share.evidence.thread;
  Json json = cause_and_phase(share.cause, share.phase);
  json.set("ms", to_ms(share.lost)).set("where", share.full_text());
  json.set("tid", thread == kNone ? Json() : Json(run.threads[thread].tid));
  add_span(json, share.evidence.span.end == 0 ? std::nullopt : std::optional(share.evidence.span));
  json.set("stack", Json::array_of(share.stack));
  return json;
}

}  // namespace

Json culprit_json(const Culprit& culprit) {
  Json json = cause_and_phase(culprit.cause, culprit.phase);
  json.set("culprit", culprit.where).set("lost_ms", to_ms(culprit.lost));
  json.set("frames", culprit.frames).set("stalls", culprit.stalls).set("usual_fix", culprit.usual_fix());
  return json;
}

Json incident_json(const Run& run, const Incident& incident) {
  Json json{{"kind", name_of(incident.kind)}};
  add_span(json, incident.span);
  json.set("lost_ms", to_ms(incident.lost)).set("frames", incident.frames);
  json.set("cause", info_of(incident.top().cause).id).set("culprit", incident.top().full_text());
  json.set("breakdown",
           Json::array_of(incident.breakdown, [&](const Share& each) { return share_json(run, each); }));
  return json;
}

}  // namespace frameowl::result_json
