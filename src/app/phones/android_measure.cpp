#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "app/phones/android_measure_step.h"
#include "base/text.h"
#include "devices/android/live/app.h"
#include "devices/android/live/layer_choice.h"
#include "import/dumpsys/frame_timeline.h"

namespace frameowl::phones {
namespace {

namespace android = devices::android;

// Fewer say little of a source.
constexpr double kLeastMeasuredFps = 5;
// The totals are read in a moment that is known to about this, at each end.
constexpr double kEdgeSeconds = 0.15;
constexpr int kTimelineTries = 10;

std::string app_in_front(android::Shell& shell) {
  const std::string resumed = shell.run("dumpsys activity activities | grep ResumedActivity").out;
  for (const std::string_view word : words_of(resumed)) {
    const std::string_view name = word.substr(0, word.find('/'));
    if (name != word && dumpsys::is_resumed(resumed, name)) return std::string(name);
  }
  throw Error(Error::Kind::kDevice, say("no app is in front"),
              say("Wake the phone, and open an app that you can scroll."));
}

// An excerpt keeps its numbers, and loses the layer's name.
std::string without_layer_name(const std::string& timeline) {
  std::string text;
  for (const std::string_view line : lines_of(timeline))
    text.append(line.starts_with("Layer - ") ? "Layer - TX - app" : line).append("\n");
  return text;
}

// Both tell when each frame reached the screen, on one clock, so they must agree frame by frame.
CrossCheck check_present_times(const dumpsys::Package& app, android::Shell& shell, const Cancellation& stop,
                               Measurement& result) {
  const android::Target target({.app_id = app.name}, app);
  CrossCheck check{"present-times",
                   say("Frames with the same present time"),
                   "",
                   {{"timeline", say("in FrameTimeline's dump"), Measured::missing("no-frame-timeline")},
                    {"latency", say("of those, in SurfaceFlinger --latency"), {}}},
                   0.02};
  for (int tries = 0; tries < kTimelineTries && !stop.cancelled(); ++tries, stop.wait(200 * kMillisecond)) {
    const android::LayerDump timeline = android::choose_in_timeline(target, shell, "");
    const android::LayerDump latency = timeline.layer.empty()
                                           ? android::survey_layers(target, shell, {}, true)
                                           : android::read_layer(target, shell, timeline.layer);
    if (!latency.latency.frames.empty()) result.excerpts["latency"] = latency.reply.output.out;
    if (timeline.latency.frames.size() < 2) continue;
    result.excerpts["frametimeline"] = without_layer_name(timeline.reply.output.out);
    const std::vector<dumpsys::LatencyFrame>& rows = latency.latency.frames;
    double both = 0;
    double same = 0;
    for (const dumpsys::LatencyFrame& frame : timeline.latency.frames) {
      // The second dump has let go of the oldest.
      if (!rows.empty() && frame.present < rows.front().present - dumpsys::kTimelineRounding) continue;
      ++both;
      same +=
          std::ranges::any_of(rows,
                              [&](const dumpsys::LatencyFrame& row) {
                                return std::abs(row.present - frame.present) <= dumpsys::kTimelineRounding;
                              })
              ? 1
              : 0;
    }
    if (both == 0 && timeline.newest() > rows.front().present - kSecond) continue;
    check.readings[0].value = both == 0 ? static_cast<double>(timeline.latency.frames.size()) : both;
    if (!rows.empty()) check.readings[1].value = same;
    break;
  }
  return check;
}

CrossCheck check_frame_counts(std::string id, Message title, const MeasuredStep& step, bool has_trace) {
  CrossCheck check{std::move(id),
                   std::move(title),
                   "",
                   {{"presents", say("presents, as `record` counts them"), step.by_presents},
                    {"gfxinfo", say("gfxinfo's totals"), step.by_gfxinfo},
                    {"graphicsstats", say("graphicsstats' totals"), step.by_graphicsstats}}};
  if (has_trace)
    check.readings.push_back({"trace", say("FrameTimeline in the streamed trace"), step.by_trace});
  double most = 0;
  for (const CrossCheck::Reading& reading : check.readings)
    most = std::max(most, reading.value ? *reading.value : 0);
  check.amount = 2 * kEdgeSeconds * most / step.seconds;
  if (most >= kLeastMeasuredFps * step.seconds) return check;
  for (CrossCheck::Reading& reading : check.readings) {
    if (reading.value) reading.value = Measured::missing("too-few-values");
  }
  return check;
}

Measured added_use(const Measured& with, const Measured& without) {
  return with && without ? Measured(*with - *without) : with ? without : with;
}

}  // namespace

Measurement AndroidPhones::measure(const std::string& id, const MeasureOptions& options) const {
  const android::PhoneFacts facts = android::read_facts(phone(id));
  Measurement result{"android", facts.model, facts.os, facts.connection, facts.simulated};
  android::Shell shell(phone(id));
  const dumpsys::Package app =
      android::find_package(shell, options.app.empty() ? app_in_front(shell) : options.app);
  options.tell(say("Keep scrolling {} at an even pace, for about {:.0f} s.", app.name,
                   to_seconds(options.duration) + 10));
  const auto take = [&](MeasuredLoad load, const Message& name) {
    options.tell(name);
    return measure_step(*this, id, app, load, options.duration / 3, *options.stop);
  };
  const MeasuredStep alone = take(MeasuredLoad::kNothing, say("1 of 3: the app alone"));
  const MeasuredStep recorded = take(MeasuredLoad::kRecording, say("2 of 3: while it is recorded"));
  result.checks.push_back(check_frame_counts("frames", say("Frames while recording"), recorded, false));
  result.checks.push_back(check_present_times(app, shell, *options.stop, result));
  MeasuredStep traced;
  try {
    traced = take(MeasuredLoad::kCauses, say("3 of 3: while it is recorded with --causes"));
    result.checks.push_back(
        check_frame_counts("frames-with-causes", say("Frames with --causes"), traced, true));
  } catch (const Error&) {
    if (options.stop->cancelled()) throw;
    // The error's own words may name the app or the phone.
    result.notes.push_back(say("This phone streamed no trace. `frameowl record --causes` says why."));
  }
  result.costs = {
      {"cpu-alone", say("CPU outside the app, with nothing measured"), "%", alone.cpu_outside_app},
      {"cpu-recording", say("more while recording"), "%",
       added_use(recorded.cpu_outside_app, alone.cpu_outside_app)},
      {"cpu-causes", say("more with --causes"), "%",
       added_use(traced.cpu_outside_app, alone.cpu_outside_app)},
      {"app-cpu-alone", say("the app's own CPU, with nothing measured"), "%", alone.cpu_of_app},
      {"app-cpu-recording", say("more while recording"), "%",
       added_use(recorded.cpu_of_app, alone.cpu_of_app)},
      {"app-cpu-causes", say("more with --causes"), "%", added_use(traced.cpu_of_app, alone.cpu_of_app)}};
  result.notes.push_back(
      say("100% is one core. An uneven pace of scrolling shows in these differences too."));
  if (std::ranges::none_of(result.checks, [](const CrossCheck& check) { return check.agrees().has_value(); }))
    result.notes.push_back(
        say("No two sources saw enough frames. Keep the app moving, or try one that draws with Views."));
  return result;
}

}  // namespace frameowl::phones
