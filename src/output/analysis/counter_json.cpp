#include "analysis/result/counters.h"
#include "output/analysis/counter_views.h"
#include "output/analysis/json_parts.h"

namespace frameowl::result_json {
namespace {

Json counter_json(const CounterSummary& counter) {
  Json json{{"name", counter.name}, {"samples", counter.samples}};
  return add_values(json, {{"mean", counter.mean},
                           {"min", counter.min},
                           {"max", counter.max},
                           {"last", counter.last},
                           {"in_late_frames", counter.in_late_frames},
                           {"in_other_frames", counter.in_other_frames}});
}

Json gpu_stage_json(const GpuStage& stage) {
  return {{"name", stage.name},
          {"count", stage.count},
          {"total_ms", to_ms(stage.total)},
          {"max_ms", to_ms(stage.longest)},
          {"in_late_frames_ms", to_ms(stage.in_late_frames)}};
}

}  // namespace

void add_app_counters(Json& object, const App& app) {
  if (!app.counters) return;
  object.set("counters", Json::array_of(app.counters->own, counter_json));
  object.set("gpu_stages", Json::array_of(app.counters->gpu_stages, gpu_stage_json));
}

void add_gpu_counters(Json& object, const Analysis& analysis) {
  if (analysis.gpu_counters)
    object.set("gpu_counters", Json::array_of(analysis.gpu_counters->all, counter_json));
}

}  // namespace frameowl::result_json
