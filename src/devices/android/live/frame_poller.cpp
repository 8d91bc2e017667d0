#include "devices/android/live/frame_poller.h"

#include <algorithm>
#include <tuple>

#include "devices/android/adb/quote.h"
#include "import/dumpsys/layers.h"
#include "model/live/android_events.h"

namespace frameowl::devices::android {
namespace {

constexpr Nanos kShortestPoll = 100 * kMillisecond;
constexpr Nanos kLongestPoll = 500 * kMillisecond;
// A short history lasts 533 ms once the display has switched to 120 Hz.
constexpr Nanos kLongestPollOfShortHistory = 300 * kMillisecond;
constexpr Nanos kSurveyPeriod = 3 * kSecond;
constexpr std::size_t kMostCandidates = 8;
// A SurfaceView that has been silent for less is a game that stalls, whatever the window above it draws.
constexpr Nanos kSurfaceViewGrace = 2 * kSecond;

Nanos poll_period(const dumpsys::Latency& latency) {
  if (latency.refresh_period == 0) return kLongestPoll;
  return std::clamp(latency.least_history() / 3, kShortestPoll,
                    latency.has_short_history() ? kLongestPollOfShortHistory : kLongestPoll);
}

std::ptrdiff_t frames_since(const dumpsys::Latency& latency, Nanos time) {
  return std::count_if(latency.frames.begin(), latency.frames.end(),
                       [&](const dumpsys::LatencyFrame& frame) { return frame.present > time; });
}

}  // namespace

std::vector<std::string> candidate_layers(const Target& target, Shell& shell) {
  std::vector<std::string> layers = dumpsys::parse_layer_list(shell.run("dumpsys SurfaceFlinger --list").out);
  // The user may have pasted a whole line of the list.
  const std::vector<std::string> wanted = dumpsys::parse_layer_list(target.options().layer);
  if (wanted.empty()) return dumpsys::layers_of_app(layers, target.package().name);
  if (std::find(layers.begin(), layers.end(), wanted[0]) != layers.end()) return {wanted[0]};
  std::erase_if(layers, [&](const std::string& layer) { return layer.find(wanted[0]) == std::string::npos; });
  return layers;
}

FramePoller::LayerDump FramePoller::read(Shell& shell, const std::string& layer) const {
  LayerDump dump{
      layer, target_.ask(shell, command_line({"dumpsys", "SurfaceFlinger", "--latency", layer})), {}};
  std::vector<dumpsys::Latency> parsed = dumpsys::parse_latency(dump.reply.output.out);
  if (!parsed.empty()) dump.latency = std::move(parsed[0]);
  return dump;
}

FramePoller::LayerDump FramePoller::survey(Shell& shell, const LayerDump& current) {
  const Nanos asked = target_.now();
  next_survey_ = asked + kSurveyPeriod;
  std::vector<std::string> layers = candidate_layers(target_, shell);
  // An app's newer windows come later in the list.
  std::reverse(layers.begin(), layers.end());
  std::stable_partition(layers.begin(), layers.end(), [&](const std::string& layer) {
    return layer == current.layer || dumpsys::is_surface_view(layer);
  });
  layers.resize(std::min(layers.size(), kMostCandidates));

  std::vector<LayerDump> dumps;
  Nanos newest = 0;
  for (const std::string& layer : layers) {
    LayerDump dump = layer == current.layer ? current : read(shell, layer);
    newest = std::max(newest, dump.newest());
    // An answer in an unknown form goes on to the engine, which says so.
    const bool unknown = dump.latency.refresh_period == 0;
    if (dump.newest() > 0 || layer == current.layer || unknown) dumps.push_back(std::move(dump));
  }
  if (dumps.empty()) return {.reply = {.asked = asked, .read = target_.now()}};
  const auto rank = [&](const LayerDump& dump) {
    const bool is_current = dump.layer == current.layer;
    const bool game = dumpsys::is_surface_view(dump.layer) && dump.newest() > 0 &&
                      dump.newest() > newest - kSurfaceViewGrace;
    // The present layer counts double, so that two which draw alike do not take turns.
    return std::tuple(game, frames_since(dump.latency, newest - kSecond / 2) * (is_current ? 2 : 1),
                      is_current);
  };
  return *std::max_element(dumps.begin(), dumps.end(),
                           [&](const auto& a, const auto& b) { return rank(a) < rank(b); });
}

// Framestats calls into the app, so by default it is asked only whether a long interval was a pause.
bool FramePoller::needs_framestats(const LayerDump& dump) const {
  if (dumpsys::is_surface_view(dump.layer) || dump.newest() <= newest_) return false;
  if (target_.wants({"frame.overrun", "frame.slow_share", "frame.frozen_share"})) return true;
  if (newest_ == 0) return false;
  Nanos previous = newest_;
  for (const dumpsys::LatencyFrame& frame : dump.latency.frames) {
    if (frame.present - previous > android_events::kLongInterval) return true;
    previous = std::max(previous, frame.present);
  }
  return false;
}

Nanos FramePoller::poll(Shell& shell) {
  LayerDump dump = layer_.empty() ? LayerDump{} : read(shell, layer_);
  if (dump.newest() <= newest_ || target_.now() >= next_survey_) dump = survey(shell, dump);
  if (dump.layer != layer_) target_.note_change();
  if (needs_framestats(dump)) {
    target_.send(android_events::kFramestats,
                 target_.ask(shell, command_line({"dumpsys", "-t", "1", "gfxinfo", target_.package().name,
                                                  "framestats"})));
  }
  target_.send(android_events::kLatency, dump.reply,
               RawValue::dictionary({{"layer", dump.layer}, {"read", dump.reply.read}}));
  layer_ = dump.layer;
  if (dump.newest() > 0) newest_ = dump.newest();
  return poll_period(dump.latency);
}

}  // namespace frameowl::devices::android
