#include "analysis/recording/analyze_recording.h"

#include <algorithm>
#include <map>

#include "analysis/recording/aging.h"
#include "analysis/recording/attachments.h"
#include "analysis/recording/columns.h"
#include "analysis/recording/gpu_findings.h"
#include "analysis/recording/range_summary.h"
#include "analysis/recording/recording_health.h"
#include "analysis/recording/stillness.h"
#include "base/parallel.h"

namespace frameowl {
namespace {

using namespace recorded;

// With their spans only.
std::vector<SceneSummary> scenes_in(const Recording& recording, Interval window) {
  std::vector<SceneSummary> scenes;
  for (const Mark& mark : recording.marks) {
    if (mark.kind != Mark::kScene) continue;
    if (!scenes.empty()) scenes.back().summary.span.end = mark.time;
    scenes.push_back({mark.text, {{mark.time, window.end}}});
  }
  for (SceneSummary& scene : scenes) scene.summary.span = scene.summary.span.clipped_to(window);
  std::erase_if(scenes, [](const SceneSummary& scene) { return scene.summary.span.empty(); });
  return scenes;
}

RecordingSummary summarize(const Recording& recording, Interval span, Interval window, unsigned threads) {
  RecordingSummary summary = {.scenes = scenes_in(recording, window)};
  parallel_for(2 + summary.scenes.size(), threads, [&](std::size_t job) {
    if (job == 0) {
      summary.whole = summarize_range(recording, window, threads);
    } else if (job == 1) {
      summary.aging = measure_aging(recording, window.clipped_to(span));
      summary.janks = longest_janks(recording, window);
    } else {
      RangeSummary& scene = summary.scenes[job - 2].summary;
      scene = summarize_range(recording, scene.span);
    }
  });
  const Interval with_tail = {window.start, window.end > span.end ? kMaxTime : window.end};
  std::ranges::copy_if(recording.marks, std::back_inserter(summary.marks),
                       [&](const Mark& mark) { return with_tail.contains(mark.time); });
  summary.traces = attached_traces(recording, with_tail);
  return summary;
}

std::vector<Frame> frames_of(const Recording& recording, Interval window, FrameSource source) {
  const std::span<const Present> presents = frames_in(recording, window);
  std::vector<Frame> frames;
  frames.reserve(presents.size());
  for (const Present& present : presents) {
    Frame& frame = frames.emplace_back();
    frame.source = source;
    frame.verdict = verdict_of(present);
    if (has_frame_time(present)) frame.frame_time = present.frame_time;
    frame.span = {present.time - frame.frame_time.value_or(0), present.time};
    frame.present = present.time;
    if (present.slack) frame.deadline = present.time + *present.slack;
  }
  return frames;
}

// An Android layer's mark stands at its first frame; the first layer's, at the first poll.
void name_layers(const Run& trace, std::vector<Frame>& frames) {
  std::map<std::string_view, StringId> ids;
  for (StringId id = 0; id < trace.strings.size(); ++id) ids[trace.strings[id]] = id;
  std::map<Nanos, StringId> layers;
  for (const Mark& mark : trace.recording->marks) {
    if (mark.kind == "layer") layers[layers.empty() ? -kMaxTime : mark.time] = ids[mark.text];
  }
  for (Frame& frame : frames) {
    const auto next = layers.upper_bound(frame.span.end);
    if (next != layers.begin()) frame.layer = std::prev(next)->second;
  }
}

void add_notes(const Recording& recording, const RecordingSummary& summary, const Health& health, App& app) {
  if (std::ranges::count(health.problems, kPossibleFreeze, &Problem::kind) > 0)
    app.notes.emplace_back("POSSIBLE FREEZE: these numbers leave out seconds in which the app drew nothing.");
  const bool is_ios = recording.info.subject.platform == "ios";
  if (is_ios && app.summary.pacing.fps) {
    app.notes.emplace_back(
        "Frames are the display's while the app was in front. A screen that stood still between two frames "
        "counts as one long frame.");
  }
  if (summary.janks.empty() || !summary.traces.empty()) return;
  app.notes.emplace_back(is_ios
                             ? "To see why a frame was late, record it in Instruments with Animation Hitches."
                             : "To see why a frame was late, record with --flight --trigger-on 100ms.");
}

}  // namespace

Analysis analyze_recording(const Run& trace, Interval window, bool list_frames, unsigned threads) {
  const Recording& recording = *trace.recording;
  const Subject& subject = recording.info.subject;
  const auto summary = std::make_shared<RecordingSummary>(summarize(recording, trace.span, window, threads));
  Analysis analysis = {window,
                       check_health(recording, trace.span, window),
                       {},
                       read_the_gpu(recording, window, summary->aging.throttling_began_s),
                       summary};

  App& app = analysis.apps.emplace_back();
  app.name = subject.app_id.empty() ? recording.info.plan.app_id : subject.app_id;
  if (list_frames)
    app.frames = frames_of(recording, window,
                           subject.platform == "ios" ? FrameSource::kDisplay : FrameSource::kLatency);
  name_layers(trace, app.frames);
  app.incidents = incidents_of(summary->traces, window);
  app.culprits = rank_culprits(app.incidents);
  // The flight recorder traces only some moments, so no other cause is ruled out.
  std::vector<Cause> found(app.culprits.size());
  std::ranges::transform(app.culprits, found.begin(),
                         [](const CulpritTotal& total) { return total.culprit.cause; });
  analysis.health.unchecked_causes = causes_besides(found);
  app.summary = summary->whole.frames;
  app.typical_frame_ms = Measured::missing("no-frame-work");
  app.more_values = more_values(summary->whole);
  const Aging& aging = summary->aging;
  app.more_values.insert(app.more_values.end(),
                         {{"battery_drain_percent_per_hour", aging.battery_drain_percent_per_hour},
                          {"energy_mwh", aging.energy_mwh},
                          {"memory_growth_mib_per_minute", aging.memory_growth_mib_per_minute}});
  add_notes(recording, *summary, analysis.health, app);
  return analysis;
}

}  // namespace frameowl
