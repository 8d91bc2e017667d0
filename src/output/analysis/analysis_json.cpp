#include <vector>

#include "model/reported.h"
#include "output/analysis/analysis_views.h"
#include "output/analysis/json_parts.h"
#include "output/json/schema.h"

namespace frameowl {
namespace {

class AnalysisWriter {
 public:
  explicit AnalysisWriter(const Run& trace) : trace_(trace) {}

  std::string write(const Analysis& analysis, std::string_view file) {
    json_.object([&] {
      json_.put("schema", kJsonSchema);
      json_.put_object("source", [&] { put_source(file); });
      json_.put_object("window", [&] { put_span(json_, if_timed(analysis.window.clipped_to(trace_.span))); });
      json_.put_object("health", [&] { put_health(analysis.health); });
      json_.put_objects("apps", analysis.apps, [&](const App& app) { put_app(app); });
      json_.put_objects("findings", analysis.findings, [&](const Finding& finding) { put_finding(finding); });
      if (analysis.recording)
        json_.put_object("recording", [&] { put_recording(json_, *trace_.recording, *analysis.recording); });
    });
    return json_.take_text();
  }

 private:
  // A file of totals has no times.
  std::optional<Interval> if_timed(Interval span) const {
    return trace_.reported && trace_.span.end == 0 ? std::nullopt : std::optional(span);
  }

  void put_cause(Cause cause, UiPhase phase) {
    json_.put("cause", info_of(cause).id);
    json_.put("phase", text_or_null(cause == Cause::kUiWork ? info_of(phase).id : ""));
  }

  void put_source(std::string_view file) {
    json_.put("file", file);
    json_.put("format", trace_.capture.format);
    json_.put("simulated", trace_.capture.simulated);
    json_.put("device", text_or_null(trace_.capture.fingerprint));
    put_span(json_, if_timed(trace_.span));
    if (!trace_.reported) return;
    json_.put_object("conditions", [&] {
      for (const auto& [name, value] : trace_.reported->conditions) json_.put(name, value);
    });
  }

  void put_health(const Health& health) {
    json_.put("complete", health.complete);
    json_.put_objects("problems", health.problems, [&](const Problem& problem) {
      json_.put("kind", problem.kind);
      json_.put("message", problem.message);
      json_.put("makes_partial", problem.makes_partial);
    });
    std::vector<std::string_view> unchecked(health.unchecked_causes.size());
    std::ranges::transform(health.unchecked_causes, unchecked.begin(),
                           [](Cause cause) { return info_of(cause).id; });
    json_.put_list("unchecked_causes", unchecked);
  }

  void put_app(const App& app) {
    json_.put("name", text_or_null(app.name));
    json_.put("pid", app.pid != 0 || !app.processes.empty() ? std::optional(app.pid) : std::nullopt);
    json_.put("system", app.system);
    json_.put("debuggable", app.debuggable);
    put_values(json_, named_values(app));
    json_.put("frame_time_basis", text_or_null(app.frames.empty() && !app.summary.pacing.fps ? ""
                                               : app.summary.timed_by_present                ? "present"
                                                                                             : "frame-end"));
    json_.put_list("notes", app.notes);
    json_.put_objects("startups", app.startups, [&](const Startup& startup) {
      json_.put("kind", name_of(startup.kind));
      json_.put("start_ns", startup.start);
      put_values(json_,
                 {{"first_frame_ms", startup.first_frame_ms}, {"fully_drawn_ms", startup.fully_drawn_ms}});
    });
    if (!app.iterations.empty()) {
      json_.put_objects("iterations", app.iterations,
                        [&](const std::vector<NamedValue>& values) { put_values(json_, values); });
    }
    json_.put_objects("culprits", app.culprits, [&](const Culprit& culprit) { put_culprit(culprit); });
    json_.put_objects("incidents", app.incidents, [&](const Incident& incident) { put_incident(incident); });
  }

  void put_culprit(const Culprit& culprit) {
    put_cause(culprit.cause, culprit.phase);
    json_.put("culprit", culprit.where);
    json_.put("lost_ms", to_ms(culprit.lost));
    json_.put("frames", culprit.frames);
    json_.put("stalls", culprit.stalls);
    json_.put("usual_fix", culprit.usual_fix());
  }

  void put_incident(const Incident& incident) {
    json_.put("kind", name_of(incident.kind));
    put_span(json_, incident.span);
    json_.put("lost_ms", to_ms(incident.lost));
    json_.put("frames", incident.frames);
    json_.put("cause", info_of(incident.top().cause).id);
    json_.put("culprit", incident.top().full_text());
    json_.put_objects("breakdown", incident.breakdown, [&](const Share& share) {
      const ThreadId thread = share.evidence.thread;
      put_cause(share.cause, share.phase);
      json_.put("ms", to_ms(share.lost));
      json_.put("where", share.full_text());
      json_.put("tid", thread == kNone ? std::nullopt : std::optional(trace_.threads[thread].tid));
      put_span(json_, share.evidence.span.end == 0 ? std::nullopt : std::optional(share.evidence.span));
      json_.put_list("stack", share.stack);
    });
  }

  void put_finding(const Finding& finding) {
    json_.put("id", finding.id);
    json_.put("observation", finding.observation);
    json_.put_list("candidates", finding.candidates);
    json_.put("next_check", finding.next_check);
    json_.put("cannot_conclude", finding.cannot_conclude);
    json_.put("remedy", finding.remedy);
    json_.put("owner", std::string_view(finding.owner == Finding::Owner::kApp ? "app" : "platform"));
    json_.put("pid",
              finding.process == kNone ? std::nullopt : std::optional(trace_.processes[finding.process].pid));
    put_span(json_, finding.evidence);
    json_.put_object("values", [&] {
      for (const auto& [name, value] : finding.values) json_.put(name, value);
    });
    json_.put_objects("stacks", finding.stacks, [&](const Finding::Stack& stack) {
      json_.put_list("functions", stack.functions);
      json_.put(finding.stack_unit, stack.weight);
    });
  }

  const Run& trace_;
  JsonWriter json_;
};

}  // namespace

std::string analysis_json(const Run& trace, const Analysis& analysis, std::string_view file) {
  return AnalysisWriter(trace).write(analysis, file);
}

}  // namespace frameowl
