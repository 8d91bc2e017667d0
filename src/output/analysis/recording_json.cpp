#include "catalog/metrics.h"
#include "model/live/state_name.h"
#include "output/analysis/json_parts.h"

namespace frameowl {
namespace {

void put_subject(JsonWriter& json, const Subject& subject) {
  json.put_object("device", [&] {
    json.put("platform", text_or_null(subject.platform));
    json.put("id", text_or_null(subject.phone_id));
    json.put("name", text_or_null(subject.phone_name));
    json.put("model", text_or_null(subject.model));
    json.put("os", text_or_null(subject.os));
    json.put("connection", text_or_null(subject.connection));
  });
  json.put_object("app", [&] {
    json.put("id", text_or_null(subject.app_id));
    json.put("name", text_or_null(subject.app_name));
    json.put("version", text_or_null(subject.app_version));
  });
}

void put_series(JsonWriter& json, const SeriesSummary& series) {
  const metrics::Metric* const metric = metrics::find_metric(series.key.metric);
  json.put("metric", series.key.metric);
  json.put("instance", text_or_null(series.key.instance));
  json.put("unit", text_or_null(metric != nullptr ? metric->unit : ""));
  json.put("scope", text_or_null(metric != nullptr ? metric->scope : ""));
  json.put("ticks", series.ticks);
  json.put("measured", series.measured);
  json.put("between_readings", series.between_readings);
  json.put("coverage", series.coverage());
  json.put_object("gaps", [&] {
    for (const auto& [reason, ticks] : series.missing) json.put(reason, ticks);
  });
  put_values(json, {{"value", series.value},
                    {"mean", series.mean},
                    {"min", series.min},
                    {"median", series.median},
                    {"p95", series.p95},
                    {"max", series.max},
                    {"first", series.first},
                    {"last", series.last}});
}

void put_all_series(JsonWriter& json, const RangeSummary& range) {
  json.put_objects("series", range.series, [&](const SeriesSummary& series) { put_series(json, series); });
}

void put_aging(JsonWriter& json, const Aging& aging) {
  for (const auto& [name, part] : {std::pair("first", aging.first), std::pair("last", aging.last)}) {
    const std::optional<Interval> span = part.empty() ? std::nullopt : std::optional(part);
    json.put_object(name, [&] { put_span(json, span); });
  }
  json.put_objects("changes", aging.changes, [&](const Aging::Change& change) {
    json.put("name", change.name);
    put_values(json, {{"first", change.first}, {"last", change.last}});
  });
  json.put("throttling_evidence", text_or_null(aging.throttling_evidence));
  json.put("memory_metric", text_or_null(aging.memory_metric));
  put_values(json, {{"throttling_began_s", aging.throttling_began_s},
                    {"battery_drain_percent_per_hour", aging.battery_drain_percent_per_hour},
                    {"energy_mwh", aging.energy_mwh},
                    {"memory_growth_mib_per_minute", aging.memory_growth_mib_per_minute}});
}

void put_trace(JsonWriter& json, const AttachedTrace& trace) {
  json.put("attachment", trace.attachment);
  json.put("time_ns", trace.time);
  json.put("trigger", text_or_null(trace.trigger));
  json.put("complete", trace.complete);
  json.put_objects("incidents", trace.incidents, [&](const AttachedTrace::Incident& incident) {
    put_span(json, incident.span);
    json.put("time_ns", incident.time);
    json.put("triggered", incident.triggered);
    json.put("lost_ms", incident.lost_ms);
    json.put("cause", incident.cause);
    json.put("culprit", incident.culprit);
  });
}

void put_moments(JsonWriter& json, const Recording& recording, const RecordingSummary& summary) {
  json.put_objects("marks", summary.marks, [&](const Mark& mark) {
    json.put("time_ns", mark.time);
    json.put("kind", mark.kind);
    json.put("text", text_or_null(mark.text));
  });
  json.put_objects("janks", summary.janks, [&](const Jank& jank) {
    json.put("time_ns", jank.time);
    json.put("frame_time_ms", to_ms(jank.frame_time));
    json.put("big", jank.big);
    json.put("screenshot", jank.screenshot);
    json.put("trace", jank.trace);
  });
  json.put_objects("traces", summary.traces, [&](const AttachedTrace& trace) { put_trace(json, trace); });
  json.put_objects("attachments", recording.attachments, [&](const Attachment& attachment) {
    json.put("id", attachment.id);
    json.put("time_ns", attachment.time);
    json.put("kind", attachment.kind);
    json.put("bytes", attachment.size);
  });
}

}  // namespace

void put_recording(JsonWriter& json, const Recording& recording, const RecordingSummary& summary) {
  const RecordingInfo& info = recording.info;
  json.put("state", state_name(info.state));
  json.put("started_unix_ms", info.started_unix_ms);
  put_subject(json, info.subject);
  json.put_object("tags", [&] {
    for (const auto& [name, value] : info.tags) json.put(name, value);
  });
  put_all_series(json, summary.whole);
  json.put_objects("scenes", summary.scenes, [&](const SceneSummary& scene) {
    json.put("name", scene.name);
    put_span(json, scene.summary.span);
    put_values(json, named_values(scene.summary));
    put_all_series(json, scene.summary);
  });
  json.put_object("aging", [&] { put_aging(json, summary.aging); });
  put_moments(json, recording, summary);
}

}  // namespace frameowl
