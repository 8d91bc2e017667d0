#include "analysis/result/incident_json.h"
#include "base/parallel.h"
#include "catalog/engines.h"
#include "catalog/language.h"
#include "output/analysis/bound_parts.h"
#include "output/analysis/counter_views.h"
#include "output/analysis/time_use_parts.h"

namespace frameowl::result_json {
namespace {

Json frame_time_basis(const App& app) {
  if (app.frames.empty() && !app.summary.pacing.fps) return {};
  return app.summary.timed_by_present ? "present" : "frame-end";
}

Json iteration_json(const std::vector<NamedValue>& values) {
  Json json = Json::object();
  return add_values(json, values);
}

// They are most of a long trace's result.
Json incidents_json(const std::vector<Incident>& incidents, unsigned threads) {
  std::vector<Json> each(incidents.size());
  parallel_for(each.size(), threads, [&, language = catalog::language()](std::size_t index) {
    const catalog::WritingIn reader(language);
    each[index] = incident_json(incidents[index]);
  });
  return Json::array_of(each);
}

}  // namespace

Json app_json(const App& app, unsigned threads) {
  Json json{{"name", text_or_null(app.name)},
            {"pid", app.pid != 0 || !app.processes.empty() ? Json(app.pid) : Json()},
            {"system", app.system},
            {"debuggable", app.debuggable}};
  add_values(json, named_values(app));
  json.set("frame_time_basis", frame_time_basis(app));
  json.set("engine", app.engine != nullptr ? Json(app.engine->id) : Json());
  json.set("engine_title", app.engine != nullptr ? Json(app.engine->title) : Json());
  add_pace_and_bound(json, app.summary);
  json.set("notes", Json::array_of(app.notes));
  json.set("startups", Json::array_of(app.startups, startup_json));
  add_time_use(json, app);
  add_app_counters(json, app);
  if (!app.iterations.empty()) json.set("iterations", Json::array_of(app.iterations, iteration_json));
  json.set("culprits", Json::array_of(app.culprits, culprit_json));
  json.set("incidents", incidents_json(app.incidents, threads));
  return json;
}

}  // namespace frameowl::result_json
