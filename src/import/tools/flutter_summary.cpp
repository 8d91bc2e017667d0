// NAME.timeline_summary.json, which Flutter's TimelineSummary writes. Its lists of builds and of rasters each
// count time from their own first, so they give no frames on one clock.
#include <array>
#include <utility>

#include "import/formats.h"
#include "import/tools/figures.h"
#include "import/tools/json_file.h"
#include "import/trace_coverage.h"

namespace frameowl::tools {
namespace {

constexpr auto kSummaryFigures = std::to_array<std::pair<const char*, const char*>>({
    {"frame_count", "flutter_frames"},
    {"missed_frame_build_budget_count", "flutter_builds_over_budget"},
    {"missed_frame_rasterizer_budget_count", "flutter_rasters_over_budget"},
    {"average_frame_build_time_millis", "flutter_build_mean_ms"},
    {"90th_percentile_frame_build_time_millis", "flutter_build_p90_ms"},
    {"99th_percentile_frame_build_time_millis", "flutter_build_p99_ms"},
    {"worst_frame_build_time_millis", "flutter_build_max_ms"},
    {"average_frame_rasterizer_time_millis", "flutter_raster_mean_ms"},
    {"90th_percentile_frame_rasterizer_time_millis", "flutter_raster_p90_ms"},
    {"99th_percentile_frame_rasterizer_time_millis", "flutter_raster_p99_ms"},
    {"worst_frame_rasterizer_time_millis", "flutter_raster_max_ms"},
    {"new_gen_gc_count", "flutter_new_gen_gcs"},
    {"old_gen_gc_count", "flutter_old_gen_gcs"},
    {"total_ui_gc_time", "flutter_ui_gc_ms"},
});

Error bad_summary(const Message& why) {
  return {Error::Kind::kInput, say("is not a whole summary of Flutter's timeline: {}", why),
          say("Give one NAME.timeline_summary.json as flutter drive left it in the folder build.")};
}

Run read_flutter_summary(ByteSource& source, unsigned) {
  const Json root = read_json(source, bad_summary);
  if (!(number_of(member(root, "frame_count")) > 0)) throw bad_summary(say("it counts no frame"));
  Run run;
  for (const auto& [key, name] : kSummaryFigures) {
    if (const std::optional<double> value = number_of(member(root, key)); value >= 0)
      add_figure(run, name, value);
  }
  run.processes.emplace_back();
  run.capture.format = "flutter-summary";
  observe_rows(run, {Source::kFrames});
  return run;
}

}  // namespace
}  // namespace frameowl::tools

namespace frameowl {
extern const FormatReader kFlutterSummaryReader = {.is_text = true,
                                                   .recognises =
                                                       [](std::string_view head) {
                                                         return tools::is_json_with(
                                                             head, "\"average_frame_build_time_millis\"");
                                                       },
                                                   .read = tools::read_flutter_summary};
}  // namespace frameowl
