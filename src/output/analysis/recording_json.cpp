#include "catalog/metrics.h"
#include "catalog/recalled.h"
#include "model/live/state_name.h"
#include "model/live/traced_time.h"
#include "output/analysis/bound_parts.h"

namespace frameowl::result_json {
namespace {

Json device_json(const Subject& subject) {
  return {{"platform", text_or_null(subject.platform)},
          {"id", text_or_null(subject.phone_id)},
          {"name", text_or_null(subject.phone_name)},
          {"model", text_or_null(subject.model)},
          {"os", text_or_null(subject.os)},
          {"connection", text_or_null(subject.connection)}};
}

Json build_json(const Subject& subject) {
  return {{"id", text_or_null(subject.app_id)},
          {"name", text_or_null(subject.app_name)},
          {"version", text_or_null(subject.app_version)}};
}

Json scene_json(const SceneSummary& scene) {
  Json json{{"name", scene.name}};
  add_span(json, scene.summary.span);
  add_values(json, named_values(scene.summary));
  add_pace_and_bound(json, scene.summary.frames);
  return json.set("series", Json::array_of(scene.summary.series, series_json));
}

Json aging_json(const Aging& aging) {
  const auto part = [](Interval span) {
    return span_json(span.empty() ? std::nullopt : std::optional(span));
  };
  const auto change = [](const Aging::Change& each) {
    return Json{{"name", each.name}, {"first", to_millionth(each.first)}, {"last", to_millionth(each.last)}};
  };
  Json json{
      {"first", part(aging.first)},
      {"last", part(aging.last)},
      {"changes", Json::array_of(aging.changes, change)},
      {"throttling_evidence", aging.throttling_evidence.empty() ? Json() : Json(aging.throttling_evidence)},
      {"memory_metric", text_or_null(aging.memory_metric)}};
  return add_values(json, {{"throttling_began_s", aging.throttling_began_s},
                           {"battery_drain_percent_per_hour", aging.battery_drain_percent_per_hour},
                           {"energy_mwh", aging.energy_mwh},
                           {"memory_growth_mib_per_minute", aging.memory_growth_mib_per_minute}});
}

Json attached_trace_json(const AttachedTrace& trace) {
  const auto brief = [&](const Incident& incident) {
    Json json = span_json(incident.span);
    json.set("time_ns", trace.time_of(incident))
        .set("triggered", trace.subject && &trace.incidents[*trace.subject] == &incident);
    json.set("lost_ms", to_ms(incident.lost)).set("cause", info_of(incident.cause()).id);
    return json.set("culprit", incident.top().culprit.text());
  };
  return {{"attachment", trace.attachment},
          {"time_ns", trace.time},
          {"trigger", trace.trigger.id.empty() ? Json() : Json(trace.trigger.text())},
          {"complete", trace.complete},
          {"incidents", Json::array_of(trace.incidents, brief)}};
}

Json mark_json(const Mark& mark) {
  return {{"time_ns", mark.time},
          {"kind", mark.kind},
          {"text", mark.text.empty()
                       ? Json()
                       : Json(mark.kind == Mark::kScene ? mark.text : catalog::recalled(mark.text))}};
}

Json jank_json(const Jank& jank) {
  return {{"time_ns", jank.time},
          {"frame_time_ms", to_ms(jank.frame_time)},
          {"big", jank.big},
          {"screenshot", jank.screenshot},
          {"trace", jank.trace}};
}

Json attachment_json(const Attachment& attachment) {
  return {{"id", attachment.id},
          {"time_ns", attachment.time},
          {"kind", attachment.kind},
          {"bytes", attachment.size}};
}

}  // namespace

Json series_json(const SeriesSummary& series) {
  const metrics::Metric* const metric = metrics::find_metric(series.key.metric);
  Json json{{"key", series.key.text()},
            {"metric", series.key.metric},
            {"instance", text_or_null(series.key.instance)},
            {"unit", text_or_null(metric != nullptr ? metric->unit : "")},
            {"scope", text_or_null(metric != nullptr ? metric->scope : "")},
            {"ticks", series.ticks},
            {"measured", series.measured},
            {"between_readings", series.between_readings},
            {"coverage", to_millionth(series.coverage())},
            {"gaps", object_of(series.missing)}};
  return add_values(json, {{"value", series.value},
                           {"mean", series.mean},
                           {"min", series.min},
                           {"median", series.median},
                           {"p95", series.p95},
                           {"max", series.max},
                           {"first", series.first},
                           {"last", series.last}});
}

Json recording_json(const Run& run, const RecordingSummary& summary) {
  const RecordingInfo& info = *run.capture.live;
  return {{"state", state_name(info.state)},
          {"started_unix_ms", info.started_unix_ms},
          {"device", device_json(info.subject)},
          {"app", build_json(info.subject)},
          {"tags", object_of(info.tags)},
          {"series", Json::array_of(summary.whole.series, series_json)},
          {"scenes", Json::array_of(summary.scenes, scene_json)},
          {"aging", aging_json(summary.aging)},
          {"marks", Json::array_of(summary.marks, mark_json)},
          {"janks", Json::array_of(summary.janks, jank_json)},
          {"traces", Json::array_of(summary.traces, attached_trace_json)},
          {"attachments", Json::array_of(files_of(run), attachment_json)}};
}

}  // namespace frameowl::result_json
