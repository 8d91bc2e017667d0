#include "json/schema.h"
#include "output/analysis/analysis_views.h"
#include "output/analysis/counter_views.h"
#include "output/analysis/json_parts.h"

namespace frameowl {
namespace {

// A file of totals has no times.
std::optional<Interval> if_timed(const Run& run, Interval span) {
  return run.has_times() ? std::optional(span) : std::nullopt;
}

}  // namespace

Json result_json::source_json(const Run& run, std::string_view file) {
  Json json{{"file", file},
            {"format", run.capture.format},
            {"simulated", run.capture.simulated},
            {"device", text_or_null(run.capture.fingerprint)},
            {"android_sdk", run.capture.android_sdk}};
  add_span(json, if_timed(run, run.span));
  if ((run.lacks_threads() || !run.capture.conditions.empty()) && !run.capture.live)
    json.set("conditions", object_of(run.capture.conditions));
  return json;
}

Json result_json::whole_json(const Run& run, const Analysis& analysis, std::string_view file,
                             unsigned threads) {
  const auto app = [threads](const App& each) { return app_json(each, threads); };
  const auto finding = [&](const Finding& each) { return finding_json(run, each); };
  Json json{{"schema", kJsonSchema},
            {"source", source_json(run, file)},
            {"window", span_json(if_timed(run, analysis.window.clipped_to(run.span)))},
            {"health", health_json(analysis.health)},
            {"apps", Json::array_of(analysis.apps, app)},
            {"findings", Json::array_of(analysis.findings, finding)}};
  add_gpu_counters(json, analysis);
  if (analysis.recording) json.set("recording", recording_json(run, *analysis.recording));
  return json;
}

std::string analysis_json(const Run& run, const Analysis& analysis, std::string_view file, unsigned threads) {
  return result_json::whole_json(run, analysis, file, threads).indented();
}

}  // namespace frameowl
