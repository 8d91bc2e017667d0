#include <fmt/format.h>

#include <filesystem>

#include "catalog/language.h"
#include "output/charts/recording_json.h"
#include "output/html/recording_report.h"
#include "output/html/report.h"
#include "output/html/timelines.h"

namespace frameowl::html {
namespace {

std::int64_t micros(Nanos time) { return (time + kMicrosecond / 2) / kMicrosecond; }

template <class Enum>
int index_of(Enum value) {
  return static_cast<int>(value);
}

template <class Enum>
Json catalogue(const std::vector<Enum>& all) {
  Json array = Json::array();
  for (const Enum one : all) {
    const CauseInfo& info = info_of(one);
    array.push(Json{{"id", info.id}, {"title", info.title}, {"fix", info.usual_fix}});
  }
  return array;
}

Json startup_json(const Startup& startup) {
  return {{"kind", name_of(startup.kind)},
          {"firstFrameMs", charts::number_or_reason(startup.first_frame_ms)},
          {"fullyDrawnMs", charts::number_or_reason(startup.fully_drawn_ms)}};
}

class DataWriter {
 public:
  DataWriter(const Run& trace, const Analysis& analysis, const ReportOptions& options)
      : trace_(trace),
        analysis_(analysis),
        options_(options),
        tables_(trace),
        timelines_(write_timelines(analysis, options.timeline_bytes, tables_)) {}

  std::string json() {
    Json report = {
        {"version", FRAMEOWL_VERSION},
        {"source", source()},
        {"window", span(analysis_.window)},
        {"health", charts::health_json(analysis_.health)},
        {"causes", catalogue(all_causes())},
        {"phases", catalogue(all_ui_phases())},
        {"apps", Json::array_of(analysis_.apps, [&](const App& a) { return app(a); })},
        {"findings", Json::array_of(analysis_.findings, [&](const Finding& f) { return finding(f); })}};
    tables_.add_to(report);
    return fmt::format(R"({{"report":{},"timelines":{}}})", report.text(), timelines_.json);
  }

 private:
  Json span(Interval interval) const {
    return {{"start", tables_.offset(interval.start)}, {"end", tables_.offset(interval.end)}};
  }

  Json source() const {
    const Capture& capture = trace_.capture;
    return {{"file", std::filesystem::path(options_.file).filename().string()},
            {"format", capture.format},
            {"simulated", capture.simulated},
            {"fingerprint", capture.fingerprint},
            {"androidSdk", capture.android_sdk},
            {"startNs", fmt::to_string(trace_.span.start)},
            {"length", tables_.offset(trace_.span.end)}};
  }

  Json frame(const Frame& frame) {
    return Json::array({tables_.offset(frame.span.start), micros(frame.span.length()),
                        frame.deadline ? Json(micros(*frame.deadline - frame.span.start)) : Json(),
                        frame.frame_time ? Json(micros(*frame.frame_time)) : Json(),
                        tables_.text(name_of(frame.verdict)), tables_.text(trace_.strings[frame.layer]),
                        frame.incident == kNone ? Json() : Json(frame.incident)});
  }

  Json share(const Share& share) {
    const Interval evidence = share.evidence;
    const std::int64_t start = evidence.empty() ? 0 : tables_.offset(evidence.start);
    return Json::array({index_of(share.culprit.cause), index_of(share.culprit.phase), micros(share.lost),
                        tables_.text(catalog::spelled(share.culprit.text())),
                        tables_.text(catalog::spelled(share.detail())), tables_.thread(share.thread.id),
                        start, evidence.empty() ? Json() : Json(tables_.offset(evidence.end) - start),
                        texts(share.stack), tables_.thread(share.counterpart.id)});
  }

  Json texts(const std::vector<std::string>& names) {
    return Json::array_of(names, [&](const std::string& name) { return tables_.text(name); });
  }

  Json incident(const Incident& incident) {
    const auto timeline = timelines_.index.find(&incident);
    Json json = span(incident.span);
    json.set("kind", name_of(incident.kind)).set("startNs", fmt::to_string(incident.span.start));
    json.set("lost", micros(incident.lost)).set("frames", incident.frames);
    json.set("breakdown", Json::array_of(incident.breakdown, [&](const Share& s) { return share(s); }));
    json.set("timeline", timeline == timelines_.index.end() ? Json() : Json(timeline->second));
    json.set("threads", Json::array_of(incident.threads, &NamedThread::id));
    return json;
  }

  Json culprit(const CulpritTotal& total) {
    const Culprit& culprit = total.culprit;
    return {{"cause", index_of(culprit.cause)},
            {"phase", index_of(culprit.phase)},
            {"where", tables_.text(catalog::spelled(culprit.text()))},
            {"lost", micros(total.lost)},
            {"frames", total.frames},
            {"stalls", total.stalls},
            {"incidents", Json::array_of(total.incidents)}};
  }

  Json app(const App& app) {
    return {{"name", app.name},
            {"pid", app.pid},
            {"system", app.system},
            {"debuggable", app.debuggable.value_or(false)},
            {"notes", Json::array_of(app.notes)},
            {"summary", charts::numbers_json(named_values(app))},
            {"reported",
             charts::numbers_json(app.processes.empty() ? app.more_values : std::vector<NamedValue>())},
            {"startups", Json::array_of(app.startups, startup_json)},
            {"frames", Json::array_of(app.frames, [&](const Frame& f) { return frame(f); })},
            {"incidents", Json::array_of(app.incidents, [&](const Incident& i) { return incident(i); })},
            {"culprits", Json::array_of(app.culprits, [&](const CulpritTotal& c) { return culprit(c); })}};
  }

  Json finding(const Finding& finding) {
    const bool of_device = finding.process == kNone;
    const auto stack = [&](const Finding::Stack& s) { return Json::array({s.weight, texts(s.functions)}); };
    Json json = charts::finding_json(finding);
    json.set("pid", of_device ? Json() : Json(trace_.processes[finding.process].pid));
    json.set("process", of_device ? "" : trace_.process_name(finding.process));
    json.set("evidence", finding.evidence ? span(*finding.evidence) : Json());
    json.set("stacks", Json::array_of(finding.stacks, stack)).set("stackUnit", finding.stack_unit);
    return json;
  }

  const Run& trace_;
  const Analysis& analysis_;
  const ReportOptions& options_;
  Tables tables_;
  Timelines timelines_;
};

}  // namespace

std::string report_data(const Run& trace, const Analysis& analysis, const ReportOptions& options) {
  if (analysis.recording) return recording_report_data(*trace.recording, analysis, options);
  return DataWriter(trace, analysis, options).json();
}

}  // namespace frameowl::html
