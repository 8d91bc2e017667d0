// Chrome's trace-event JSON, as Flutter's timeline, DevTools and Hermes write it.
#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "import/flutter_budget.h"
#include "import/formats.h"
#include "import/perfetto/reader.h"
#include "import/tools/event_samples.h"
#include "import/tools/event_tracks.h"
#include "import/tools/figures.h"
#include "import/tools/json_file.h"
#include "import/trace_coverage.h"
#include "model/flutter_slices.h"

namespace frameowl::tools {
namespace {

// DevTools lists each frame that it heard of, even once the timeline's ring has let its events go.
struct DevToolsFrames {
  std::vector<double> longer_stage_ms;
  double longest_build_ms = 0;
  double longest_raster_ms = 0;

  void add(const EventRecord& frame) {
    const std::optional<Nanos> build = frame.fields["build"].time();
    const std::optional<Nanos> raster = frame.fields["raster"].time();
    if (!build || !raster) return;
    longer_stage_ms.push_back(to_ms(std::max(*build, *raster)));
    longest_build_ms = std::max(longest_build_ms, to_ms(*build));
    longest_raster_ms = std::max(longest_raster_ms, to_ms(*raster));
  }

  void add_figures(Run& run) const {
    if (longer_stage_ms.empty()) return;
    add_figure(run, "devtools_frames", static_cast<double>(longer_stage_ms.size()));
    if (const std::optional<Nanos> period = run.capture.refresh_period) {
      const auto is_janky = [&](double ms) { return ms > to_ms(*period); };
      add_figure(run, "devtools_janky_frames",
                 static_cast<double>(std::ranges::count_if(longer_stage_ms, is_janky)));
    }
    add_figure(run, "devtools_build_max_ms", longest_build_ms);
    add_figure(run, "devtools_raster_max_ms", longest_raster_ms);
  }
};

void add_devtools_facts(const Scalars& facts, Capture& capture) {
  if (const std::optional<double> hz = facts["displayRefreshRate"].number(); hz >= 1 && hz <= 1000)
    capture.refresh_period = std::llround(kSecond / *hz);
  if (const std::string& version = facts["flutterVersion"].text; !version.empty())
    capture.conditions["flutter"] = version;
  const std::string& is_profile = facts["isProfileBuild"].text;
  if (!is_profile.empty()) capture.conditions["debuggable"] = is_profile == "true" ? "no" : "yes";
}

bool is_flutters(const Run& run) {
  return std::ranges::any_of(run.threads, [&](const Thread& thread) {
    return std::ranges::any_of(
        thread.slices, [&](const Slice& slice) { return run.strings[slice.name] == kFlutterBuildSlice; });
  });
}

Run read_trace_events(ByteSource& source, unsigned threads) {
  Run run;
  EventTracks tracks(run);
  EventSamples samples(run);
  DevToolsFrames frames;
  const EventFile file =
      read_event_records(source.read_all(kMaxEventFileBytes), [&](const EventRecord& record) {
        if (record.list == EventRecord::List::kEvents) return tracks.add(record);
        if (record.list == EventRecord::List::kFlutterFrames) return frames.add(record);
        if (record.list == EventRecord::List::kStackFrames) return samples.add_frame(record);
        if (const std::optional<Nanos> time = record.fields["ts"].time()) {
          tracks.note_time(*time);
          samples.add_sample(*time, tracks.thread_of(record), record.fields["sf"].id());
        }
      });
  const bool was_cut = file.was_cut || source.was_cut();
  if (!file.trace_binary.empty() && !was_cut) {
    run = perfetto::read_trace(*open_memory(file.trace_binary), {threads});
  } else {
    tracks.finish();
    samples.finish();
    if (was_cut) run.capture.losses.push_back({Loss::Kind::kCutFile, 1});
    observe_trace(run);
    settle_flutter_period(run);
    run.capture.format = is_flutters(run) ? "flutter" : "trace-events";
  }
  if (run.threads.empty() || run.span.end == 0)
    throw bad_events(was_cut ? say("it is cut off") : say("it has no event of a thread"));
  add_devtools_facts(file.facts, run.capture);
  frames.add_figures(run);
  return run;
}

bool looks_like_trace_events(std::string_view head) {
  return is_json_with(head, "\"traceEvents\"") || is_json_with(head, "\"devToolsSnapshot\"") ||
         (contains(head, "\"ph\"") && json_in(head).starts_with('['));
}

}  // namespace
}  // namespace frameowl::tools

namespace frameowl {
extern const FormatReader kTraceEventsReader = {
    .is_text = true, .recognises = tools::looks_like_trace_events, .read = tools::read_trace_events};
}  // namespace frameowl
