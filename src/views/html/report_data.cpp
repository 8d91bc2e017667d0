#include <fmt/format.h>

#include <filesystem>
#include <nlohmann/json.hpp>

#include "views/html/report.h"
#include "views/html/timelines.h"

namespace frameowl::html {
namespace {

using Json = nlohmann::json;

std::int64_t micros(Nanos time) { return (time + kMicrosecond / 2) / kMicrosecond; }

Json measured(const Measured& value) { return value ? Json(*value) : Json{{"missing", value.reason()}}; }

template <class Items, class Convert>
Json array_of(const Items& items, Convert convert) {
  Json array = Json::array();
  for (const auto& item : items) array.push_back(convert(item));
  return array;
}

template <class Enum>
Json catalogue(std::size_t count) {
  Json array = Json::array();
  for (std::size_t i = 0; i < count; ++i) {
    const CauseInfo& info = info_of(static_cast<Enum>(i));
    array.push_back({{"id", info.id}, {"title", info.title}, {"fix", info.usual_fix}});
  }
  return array;
}

Json health_json(const Health& health) {
  const auto problem = [](const Problem& p) {
    return Json{{"message", p.message}, {"partial", p.makes_partial}};
  };
  return {{"complete", health.complete},
          {"problems", array_of(health.problems, problem)},
          {"unchecked", health.unchecked_causes}};
}

Json summary_json(const App& app) {
  Json summary = Json::object();
  for (const auto& [name, value] : named_values(app)) summary[name] = measured(value);
  return summary;
}

Json startup_json(const Startup& startup) {
  return {{"kind", name_of(startup.kind)},
          {"firstFrameMs", measured(startup.first_frame_ms)},
          {"fullyDrawnMs", measured(startup.fully_drawn_ms)}};
}

class DataWriter {
 public:
  DataWriter(const Trace& trace, const Analysis& analysis, const ReportOptions& options)
      : trace_(trace),
        analysis_(analysis),
        options_(options),
        tables_(trace),
        timelines_(write_timelines(analysis, options.timeline_bytes, tables_)) {}

  std::string json() {
    Json report = {{"version", FRAMEOWL_VERSION},
                   {"source", source()},
                   {"window", span(analysis_.window)},
                   {"health", health_json(analysis_.health)},
                   {"causes", catalogue<Cause>(kCauseCount)},
                   {"phases", catalogue<UiPhase>(kUiPhaseCount)},
                   {"apps", array_of(analysis_.apps, [&](const App& a) { return app(a); })},
                   {"findings", array_of(analysis_.findings, [&](const Finding& f) { return finding(f); })}};
    report["threads"] = array_of(tables_.threads(), [&](ThreadId id) { return thread(id); });
    Json& texts = report["texts"] = Json::array();
    for (StringId id = 0; id < tables_.texts().size(); ++id) texts.push_back(tables_.texts()[id]);
    return fmt::format(R"({{"report":{},"timelines":{}}})",
                       report.dump(-1, ' ', false, Json::error_handler_t::replace), timelines_.json);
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
            {"androidSdk", capture.android_sdk ? Json(*capture.android_sdk) : Json()},
            {"startNs", fmt::to_string(trace_.span.start)},
            {"length", tables_.offset(trace_.span.end)}};
  }

  Json thread(ThreadId id) const {
    const Thread& thread = trace_.threads[id];
    const bool has_process = thread.process != kNone;
    return {{"name", trace_.strings[thread.name]},
            {"tid", thread.tid},
            {"process", has_process ? trace_.process_name(thread.process) : ""},
            {"main", has_process && trace_.is_main_thread(id)}};
  }

  Json frame(const Frame& frame) {
    return Json::array({tables_.offset(frame.span.start), micros(frame.span.length()),
                        frame.deadline ? Json(micros(*frame.deadline - frame.span.start)) : Json(),
                        frame.frame_time ? Json(micros(*frame.frame_time)) : Json(),
                        tables_.text(name_of(frame.verdict)), tables_.text(trace_.strings[frame.layer]),
                        frame.incident == kNone ? Json() : Json(frame.incident)});
  }

  Json share(const Share& share) {
    const Interval evidence = share.evidence.span;
    const std::int64_t start = evidence.empty() ? 0 : tables_.offset(evidence.start);
    return Json::array({share.cause, share.phase, micros(share.lost), tables_.text(share.where),
                        tables_.text(share.detail), tables_.thread(share.evidence.thread), start,
                        evidence.empty() ? Json() : Json(tables_.offset(evidence.end) - start),
                        texts(share.stack), tables_.thread(share.counterpart)});
  }

  Json texts(const std::vector<std::string>& names) {
    return array_of(names, [&](const std::string& name) { return tables_.text(name); });
  }

  Json incident(const Incident& incident) {
    const auto timeline = timelines_.index.find(&incident);
    Json json = span(incident.span);
    json["kind"] = name_of(incident.kind);
    json["startNs"] = fmt::to_string(incident.span.start);
    json["lost"] = micros(incident.lost);
    json["frames"] = incident.frames;
    json["breakdown"] = array_of(incident.breakdown, [&](const Share& s) { return share(s); });
    json["timeline"] = timeline == timelines_.index.end() ? Json() : Json(timeline->second);
    return json;
  }

  Json culprit(const Culprit& culprit) {
    return {
        {"cause", culprit.cause},        {"phase", culprit.phase},   {"where", tables_.text(culprit.where)},
        {"lost", micros(culprit.lost)},  {"frames", culprit.frames}, {"stalls", culprit.stalls},
        {"incidents", culprit.incidents}};
  }

  Json app(const App& app) {
    return {{"name", app.name},
            {"pid", app.pid},
            {"system", app.system},
            {"debuggable", app.debuggable.value_or(false)},
            {"notes", app.notes},
            {"summary", summary_json(app)},
            {"startups", array_of(app.startups, startup_json)},
            {"frames", array_of(app.frames, [&](const Frame& f) { return frame(f); })},
            {"incidents", array_of(app.incidents, [&](const Incident& i) { return incident(i); })},
            {"culprits", array_of(app.culprits, [&](const Culprit& c) { return culprit(c); })}};
  }

  Json finding(const Finding& finding) {
    const bool of_device = finding.process == kNone;
    const auto stack = [&](const Finding::Stack& s) { return Json::array({s.weight, texts(s.functions)}); };
    return {{"id", finding.id},
            {"observation", finding.observation},
            {"candidates", finding.candidates},
            {"nextCheck", finding.next_check},
            {"cannotConclude", finding.cannot_conclude},
            {"remedy", finding.remedy},
            {"owner", finding.owner == Finding::Owner::kApp ? "app" : "platform"},
            {"pid", of_device ? Json() : Json(trace_.processes[finding.process].pid)},
            {"process", of_device ? "" : trace_.process_name(finding.process)},
            {"evidence", finding.evidence ? span(*finding.evidence) : Json()},
            {"stacks", array_of(finding.stacks, stack)},
            {"stackUnit", finding.stack_unit}};
  }

  const Trace& trace_;
  const Analysis& analysis_;
  const ReportOptions& options_;
  Tables tables_;
  Timelines timelines_;
};

}  // namespace

std::string report_data(const Trace& trace, const Analysis& analysis, const ReportOptions& options) {
  return DataWriter(trace, analysis, options).json();
}

}  // namespace frameowl::html
