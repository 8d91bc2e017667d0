#include "output/charts/recording_json.h"

#include <algorithm>

#include "model/live/state_name.h"
#include "model/raw_json.h"
#include "output/charts/series_chart.h"

namespace frameowl::charts {
namespace {

constexpr std::size_t kListedJanks = 50;

Json series_summary_json(const SeriesSummary& series) {
  Json missing = Json::object();
  for (const auto& [reason, ticks] : series.missing) missing.set(reason, ticks);
  Json json = key_json(series.key);
  json.set("coverage", series.coverage())
      .set("missing", missing)
      .set("value", number_or_reason(series.value));
  json.set("mean", number_or_reason(series.mean))
      .set("min", number_or_reason(series.min))
      .set("max", number_or_reason(series.max));
  json.set("p50", number_or_reason(series.median)).set("p95", number_or_reason(series.p95));
  return json;
}

Json jank_json(const Jank& jank, const std::vector<SceneSummary>& scenes) {
  const auto scene = std::ranges::find_if(
      scenes, [&](const SceneSummary& each) { return each.summary.span.contains(jank.time); });
  return {{"t", to_seconds(jank.time)},
          {"ms", to_ms(jank.frame_time)},
          {"class", static_cast<int>(jank.big ? JankClass::kBigJank : JankClass::kJank)},
          {"scene", scene == scenes.end() ? Json() : Json(scene->name)},
          {"screenshot", jank.screenshot},
          {"trace", jank.trace}};
}

Json aging_json(const Aging& aging) {
  const auto span = [](Interval part) {
    return part.empty() ? Json() : Json{{"from", to_seconds(part.start)}, {"to", to_seconds(part.end)}};
  };
  const auto change = [](const Aging::Change& each) {
    return Json{
        {"name", each.name}, {"first", number_or_reason(each.first)}, {"last", number_or_reason(each.last)}};
  };
  return {{"first", span(aging.first)},
          {"last", span(aging.last)},
          {"changes", Json::array_of(aging.changes, change)},
          {"throttling_evidence", aging.throttling_evidence},
          {"memory_metric", aging.memory_metric},
          {"values",
           Json{{"throttling_began_s", number_or_reason(aging.throttling_began_s)},
                {"battery_drain_percent_per_hour", number_or_reason(aging.battery_drain_percent_per_hour)},
                {"energy_mwh", number_or_reason(aging.energy_mwh)},
                {"memory_growth_mib_per_minute", number_or_reason(aging.memory_growth_mib_per_minute)}}}};
}

Json receipt_json(const Receipt& receipt) {
  return {{"policy", receipt.policy},
          {"formula", receipt.formula},
          {"source_id", receipt.source_id},
          {"age_ms", receipt.age ? Json(to_ms(*receipt.age)) : Json()},
          {"novel", receipt.novel}};
}

}  // namespace

Interval span_of(const Recording& recording) {
  const Nanos last_tick = recording.ticks.empty() ? 0 : recording.ticks.back();
  const Nanos after_frames = recording.frames.empty() ? 0 : recording.frames.back().time + 1;
  return {0, std::max({recording.info.duration, last_tick, after_frames})};
}

Json subject_json(const Subject& subject) {
  return {{"platform", subject.platform},
          {"phone_id", subject.phone_id},
          {"phone_name", subject.phone_name},
          {"model", subject.model},
          {"os", subject.os},
          {"connection", subject.connection},
          {"simulated", subject.simulated},
          {"app_id", subject.app_id},
          {"app_name", subject.app_name},
          {"app_version", subject.app_version},
          {"warnings", Json::array_of(subject.warnings)}};
}

Json mark_json(const Mark& mark) {
  return {{"t", to_seconds(mark.time)}, {"kind", mark.kind}, {"text", mark.text}};
}

Json attachment_json(const Attachment& attachment, const std::string& id) {
  const bool opens = attachment.kind == Attachment::kTrace && !id.empty();
  // It comes from a file, so it is not passed on as it is.
  const RawValue description = parse_json(attachment.description).value_or(RawValue());
  return {{"id", attachment.id},
          {"t", to_seconds(attachment.time)},
          {"kind", attachment.kind},
          {"size", attachment.size},
          {"trace", opens ? Json(id + kAttachmentSeparator + std::to_string(attachment.id)) : Json()},
          {"description", json_of(description)}};
}

Json recording_json(const Recording& recording, const std::string& id) {
  const RecordingInfo& info = recording.info;
  Json tags = Json::object();
  for (const auto& [name, value] : info.tags) tags.set(name, value);
  const auto attachment = [&](const Attachment& each) { return attachment_json(each, id); };
  return {{"subject", subject_json(info.subject)},
          {"state", state_name(info.state)},
          {"date_ms", info.started_unix_ms},
          {"duration", to_seconds(span_of(recording).end)},
          {"tags", tags},
          {"failures", Json::array_of(info.failures)},
          {"series", Json::array_of(recording.series, [](const Series& each) { return key_json(each.key); })},
          {"marks", Json::array_of(recording.marks, mark_json)},
          {"attachments", Json::array_of(recording.attachments, attachment)}};
}

Json receipts_json(const Tick& tick) {
  Json samples = Json::object();
  for (const auto& [series, value, receipt, length] : tick.samples) {
    samples.set(series.text(), Json{{"value", number_or_reason(value)},
                                    {"receipt", receipt ? receipt_json(*receipt) : Json()}});
  }
  return {{"t", to_seconds(tick.time)}, {"samples", samples}};
}

Json statistics_json(const RangeSummary& range) {
  std::vector<NamedValue> of_frames = named_values(range);
  std::erase_if(of_frames, [&](const NamedValue& named) { return range.find(named.name) != nullptr; });
  return {{"from", to_seconds(range.span.start)},
          {"to", to_seconds(range.span.end)},
          {"frames", numbers_json(of_frames)},
          {"series", Json::array_of(range.series, series_summary_json)}};
}

Json summary_json(const Analysis& analysis) {
  const RecordingSummary& summary = *analysis.recording;
  const auto scene = [](const SceneSummary& each) -> Json {
    return statistics_json(each.summary).set("name", each.name);
  };
  const auto jank = [&](const Jank& each) { return jank_json(each, summary.scenes); };
  return {{"health", health_json(analysis.health)},
          {"whole", statistics_json(summary.whole)},
          {"scenes", Json::array_of(summary.scenes, scene)},
          {"janks", Json::array_of(longest_janks(summary), jank)},
          {"findings", Json::array_of(analysis.findings, finding_json)},
          {"aging", aging_json(summary.aging)}};
}

Json number_or_reason(const Measured& value) {
  return value ? Json(*value) : Json{{"missing", value.reason()}};
}

Json numbers_json(const std::vector<NamedValue>& values) {
  Json numbers = Json::object();
  for (const auto& [name, value] : values) numbers.set(name, number_or_reason(value));
  return numbers;
}

Json health_json(const Health& health) {
  const auto problem = [](const Problem& p) {
    return Json{{"kind", p.kind}, {"message", p.message}, {"partial", p.makes_partial}};
  };
  return {
      {"complete", health.complete},
      {"problems", Json::array_of(health.problems, problem)},
      {"unchecked", Json::array_of(health.unchecked_causes, [](Cause c) { return static_cast<int>(c); })}};
}

Json finding_json(const Finding& finding) {
  return {{"id", finding.id},
          {"observation", finding.observation},
          {"candidates", Json::array_of(finding.candidates)},
          {"nextCheck", finding.next_check},
          {"cannotConclude", finding.cannot_conclude},
          {"remedy", finding.remedy},
          {"owner", finding.owner == Finding::Owner::kApp ? "app" : "platform"}};
}

std::vector<Jank> longest_janks(const RecordingSummary& summary) {
  std::vector<Jank> janks = summary.janks;
  std::stable_sort(janks.begin(), janks.end(),
                   [](const Jank& a, const Jank& b) { return a.frame_time > b.frame_time; });
  janks.resize(std::min(janks.size(), kListedJanks));
  return janks;
}

std::string image_type(std::string_view bytes) {
  if (bytes.starts_with("\x89PNG")) return "image/png";
  return bytes.starts_with("\xFF\xD8") ? "image/jpeg" : "";
}

}  // namespace frameowl::charts
