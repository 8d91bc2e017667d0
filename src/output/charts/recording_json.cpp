#include "output/charts/recording_json.h"

#include <algorithm>

#include "analysis/recording/columns.h"
#include "analysis/result/incident_json.h"
#include "catalog/recalled.h"
#include "model/live/state_name.h"
#include "model/live/traced_time.h"
#include "output/analysis/json_parts.h"
#include "output/charts/series_chart.h"

namespace frameowl::charts {
namespace {

Json description_json(const AttachedTrace& trace) {
  Json incidents = Json::array();
  for (std::size_t index = 0; index < trace.incidents.size(); ++index) {
    const std::optional<Nanos> time = trace.time_of(trace.incidents[index]);
    Json json = incident_json(trace.incidents[index]);
    incidents.push(
        json.set("t", time ? Json(to_seconds(*time)) : Json()).set("triggered", trace.subject == index));
  }
  return {{"trigger", trace.trigger.text()}, {"complete", trace.complete}, {"incidents", incidents}};
}

Json receipt_json(const Receipt& receipt) {
  return {{"policy", receipt.policy},
          {"formula", receipt.formula},
          {"source_id", receipt.source_id},
          {"age_ms", receipt.age ? Json(to_ms(*receipt.age)) : Json()},
          {"novel", receipt.novel}};
}

// Of too many lines, the most severe.
Json log_json(const Run& run) {
  constexpr std::size_t kMostLogLines = 50'000;
  std::vector<LogLine> lines = run.log;
  if (lines.size() > kMostLogLines) {
    std::ranges::stable_sort(lines, std::greater(), &LogLine::priority);
    lines.resize(kMostLogLines);
    std::ranges::stable_sort(lines, {}, &LogLine::time);
  }
  return Json::array_of(lines, [&](const LogLine& line) {
    return Json{{"t", to_seconds(line.time)},
                {"priority", line.priority},
                {"tag", run.strings[line.tag]},
                {"text", run.strings[line.text]}};
  });
}

}  // namespace

Interval span_of(const Run& run) {
  const std::span<const Present> frames = presents_of(run);
  return {0, std::max(run.span.end, frames.empty() ? 0 : frames.back().time + 1)};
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
          {"warnings", Json::array_of(subject.warnings, catalog::recalled)}};
}

Json mark_json(const Mark& mark) {
  return {{"t", to_seconds(mark.time)},
          {"kind", mark.kind},
          {"text", mark.kind == Mark::kScene ? mark.text : catalog::recalled(mark.text)}};
}

Json attachment_json(const Attachment& attachment, const std::string& id) {
  const bool is_trace = attachment.kind == Attachment::kTrace;
  const bool opens = is_trace && !id.empty();
  return {{"id", attachment.id},
          {"t", to_seconds(attachment.time)},
          {"kind", attachment.kind},
          {"size", attachment.size},
          {"trace", opens ? Json(id + kAttachmentSeparator + std::to_string(attachment.id)) : Json()},
          {"description", is_trace ? description_json(read_attached(attachment.description)) : Json()}};
}

Json recording_json(const Run& run, const std::string& id) {
  const RecordingInfo& info = *run.capture.live;
  const auto attachment = [&](const Attachment& each) { return attachment_json(each, id); };
  return {{"subject", subject_json(info.subject)},
          {"state", state_name(info.state)},
          {"date_ms", info.started_unix_ms},
          {"duration", to_seconds(span_of(run).end)},
          {"tags", result_json::object_of(info.tags)},
          {"failures", Json::array_of(info.failures, catalog::recalled)},
          {"series", Json::array_of(run.series, [](const Series& each) { return key_json(each.key); })},
          {"marks", Json::array_of(run.marks, mark_json)},
          {"finds_causes", has_live_causes(run)},
          {"attachments", Json::array_of(files_of(run), attachment)},
          // A report has no id. It is made to be passed on, and a log can name the phone's owner.
          {"log", id.empty() ? Json::array() : log_json(run)},
          {"log_lines", id.empty() ? 0 : run.log.size()}};
}

Json receipts_json(const Tick& tick) {
  Json samples = Json::object();
  for (const auto& [series, value, receipt, length] : tick.samples) {
    samples.set(series.text(),
                Json{{"value", value}, {"receipt", receipt ? receipt_json(*receipt) : Json()}});
  }
  return {{"t", to_seconds(tick.time)}, {"samples", samples}};
}

Json statistics_json(const RangeSummary& range) {
  std::vector<NamedValue> of_frames = named_values(range);
  std::erase_if(of_frames, [&](const NamedValue& named) { return range.find(named.name) != nullptr; });
  const auto series = [](const SeriesSummary& each) -> Json {
    return result_json::series_json(each).set("p50", to_millionth(each.median));
  };
  Json frames = Json::object();
  return {{"from", to_seconds(range.span.start)},
          {"to", to_seconds(range.span.end)},
          {"frames", result_json::add_values(frames, of_frames)},
          {"series", Json::array_of(range.series, series)}};
}

std::string image_type(std::string_view bytes) {
  if (bytes.starts_with("\x89PNG")) return "image/png";
  return bytes.starts_with("\xFF\xD8") ? "image/jpeg" : "";
}

}  // namespace frameowl::charts
