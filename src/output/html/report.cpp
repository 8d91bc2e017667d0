#include "output/html/report.h"

#include <algorithm>
#include <filesystem>

#include "analysis/frames/latches.h"
#include "catalog/formats.h"
#include "output/analysis/json_parts.h"
#include "output/compare/compare_views.h"
#include "output/html/page_around.h"
#include "output/html/recording_report.h"
#include "output/html/timelines.h"

namespace frameowl::html {
namespace {

// Timelines give way to a large result, so that the page stays small enough to send.
constexpr std::size_t kPageBytes = 8'000'000;
constexpr std::size_t kLeastTimelineBytes = 2'000'000;

std::int64_t micros(Nanos time) { return (time + kMicrosecond / 2) / kMicrosecond; }

Json frame_row(const Frame& frame, Tables& tables) {
  return Json::array({tables.offset(frame.span.start), micros(frame.span.length()),
                      frame.deadline ? Json(micros(*frame.deadline - frame.span.start)) : Json(),
                      frame.frame_time ? Json(micros(*frame.frame_time)) : Json(),
                      tables.text(is_hidden_by_buffer(frame) ? "hidden" : name_of(frame.verdict)),
                      tables.text(tables.run().strings[frame.layer]),
                      frame.incident == kNone ? Json() : Json(frame.incident)});
}

Json incident_charts(const Incident& incident, const Timelines& timelines, Tables& tables) {
  const auto timeline = timelines.index.find(&incident);
  const auto threads_of = [&](const Share& share) {
    return Json::array({tables.thread(share.thread.id), tables.thread(share.counterpart.id)});
  };
  return {{"start_ns", std::to_string(incident.span.start)},
          {"timeline", timeline == timelines.index.end() ? Json() : Json(timeline->second)},
          {"threads", Json::array_of(incident.threads, &NamedThread::id)},
          {"shares", Json::array_of(incident.breakdown, threads_of)}};
}

// Those that only its kind of file has. Android's traces show theirs with the findings.
Json own_numbers(const Run& run, const App& app) {
  Json names = Json::array();
  const bool has_own = run.capture.is_apple || catalog::format_has(run.capture.format, "has_steps");
  for (const auto& [name, value] : app.more_values) {
    if (run.threads.empty() || (has_own && value)) names.push(name);
  }
  return names;
}

Json charts_json(const Run& run, const Analysis& analysis, std::size_t timeline_bytes,
                 const Strangers& strangers) {
  Tables tables(run);
  const Timelines timelines = write_timelines(analysis, timeline_bytes, tables);
  const auto frame = [&](const Frame& each) { return frame_row(each, tables); };
  const auto incident = [&](const Incident& each) { return incident_charts(each, timelines, tables); };
  const auto app = [&](const App& each) {
    return Json{{"own_numbers", own_numbers(run, each)},
                {"frames", Json::array_of(each.frames, frame)},
                {"incidents", Json::array_of(each.incidents, incident)}};
  };
  Json charts{{"start_ns", std::to_string(run.span.start)},
              {"has_threads", !run.threads.empty()},
              {"apps", Json::array_of(analysis.apps, app)},
              {"timelines", timelines.json}};
  tables.add_to(charts, strangers);
  return charts;
}

}  // namespace

Json trace_result(const Run& run, const Analysis& analysis, const ReportOptions& options) {
  Json result = result_json::whole_json(run, analysis, options.file);
  const std::size_t room = kPageBytes - std::min(result.text().size(), kPageBytes - kLeastTimelineBytes);
  result.set("charts", charts_json(run, analysis, std::min(options.timeline_bytes, room), options.strangers));
  return result;
}

std::string report(const Run& run, const Analysis& analysis, ReportOptions options) {
  options.file = std::filesystem::path(options.file).filename().string();
  options.strangers = Strangers(run, analysis);
  const auto page = [&] {
    Json json =
        analysis.recording ? recording_report(run, analysis, options) : trace_result(run, analysis, options);
    json.set("verdict", to_json(options.verdict));
    return json;
  };
  return page_around(page, options.strangers);
}

}  // namespace frameowl::html
