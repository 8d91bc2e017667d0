#include "devices/android/live/layer_choice.h"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "base/text.h"
#include "devices/android/adb/quote.h"
#include "import/dumpsys/frame_timeline.h"
#include "import/dumpsys/layers.h"

namespace frameowl::devices::android {
namespace {

constexpr const char* kListLayers = "dumpsys SurfaceFlinger --list";
// From Android 15, each is read on SurfaceFlinger's main thread.
constexpr std::size_t kLikeliestCandidates = 8;
constexpr std::size_t kMostCandidates = 32;
// A SurfaceView that has been silent for less is a game that stalls, whatever the window above it draws.
constexpr Nanos kSurfaceViewGrace = 2 * kSecond;

std::string timeline_command() {
  return fmt::format("dumpsys SurfaceFlinger --frametimeline -all | grep -E '{}'", dumpsys::kTimelineLines);
}

std::vector<std::string> candidates_among(std::vector<std::string> layers, const Target& target) {
  // The user may have pasted a whole line of the list.
  const std::vector<std::string> wanted = dumpsys::parse_layer_list(target.options().layer);
  if (wanted.empty()) return dumpsys::layers_of_app(layers, target.package().name);
  if (std::ranges::count(layers, wanted[0]) > 0) return {wanted[0]};
  std::erase_if(layers, [&](const std::string& layer) { return !contains(layer, wanted[0]); });
  return layers;
}

// From Android 13 it counts up over all layers.
std::int64_t number_of_layer(std::string_view layer) {
  return leading_number<std::int64_t>(layer.substr(layer.rfind('#') + 1)).value_or(0);
}

std::ptrdiff_t frames_since(const dumpsys::Latency& latency, Nanos time) {
  return std::ranges::count_if(latency.frames,
                               [&](const dumpsys::LatencyFrame& frame) { return frame.present > time; });
}

LayerDump best_of(std::vector<LayerDump> dumps, const std::string& current) {
  Nanos newest = 0;
  for (const LayerDump& dump : dumps) newest = std::max(newest, dump.newest());
  return std::move(*std::ranges::max_element(dumps, {}, [&](const LayerDump& dump) {
    const bool is_current = dump.layer == current;
    const bool game = dumpsys::is_surface_view(dump.layer) && dump.newest() > 0 &&
                      dump.newest() > newest - kSurfaceViewGrace;
    // The present layer counts double, so that two which draw alike do not take turns.
    return std::tuple(game, frames_since(dump.latency, newest - kSecond / 2) * (is_current ? 2 : 1),
                      is_current);
  }));
}

}  // namespace

FrameFeed find_frame_feed(Shell& shell) {
  if (!dumpsys::parse_layer_list(shell.run(kListLayers).out).empty()) return FrameFeed::kLatency;
  const bool has_timeline =
      dumpsys::parse_frame_timeline(shell.run(timeline_command()).out).display_frames > 0;
  return has_timeline ? FrameFeed::kTimeline : FrameFeed::kNone;
}

std::vector<std::string> candidate_layers(const Target& target, Shell& shell) {
  return candidates_among(dumpsys::parse_layer_list(shell.run(kListLayers).out), target);
}

LayerDump read_layer(const Target& target, Shell& shell, const std::string& layer) {
  LayerDump dump{
      layer, target.ask(shell, command_line({"dumpsys", "SurfaceFlinger", "--latency", layer})), {}};
  std::vector<dumpsys::Latency> parsed = dumpsys::parse_latency(dump.reply.output.out);
  if (!parsed.empty()) dump.latency = std::move(parsed[0]);
  return dump;
}

LayerDump survey_layers(const Target& target, Shell& shell, const LayerDump& current, bool is_still) {
  const Nanos asked = target.now();
  std::vector<std::string> layers = candidate_layers(target, shell);
  // The newest first. Before Android 13 only the order tells that, and from 15 only the number does.
  std::ranges::reverse(layers);
  std::ranges::stable_sort(layers, std::greater(), [&](const std::string& layer) {
    return std::tuple(layer == current.layer, dumpsys::is_surface_view(layer), number_of_layer(layer));
  });
  layers.resize(std::min(layers.size(), is_still ? kMostCandidates : kLikeliestCandidates));

  std::vector<LayerDump> dumps;
  for (const std::string& layer : layers) {
    LayerDump dump = layer == current.layer ? current : read_layer(target, shell, layer);
    // An answer in an unknown form goes on to the engine, which says so.
    const bool unknown = dump.latency.refresh_period == 0;
    if (dump.newest() > 0 || layer == current.layer || unknown) dumps.push_back(std::move(dump));
  }
  if (dumps.empty()) return {.reply = {.asked = asked, .read = target.now()}};
  return best_of(std::move(dumps), current.layer);
}

Reply ask_timeline(const Target& target, Shell& shell) { return target.ask(shell, timeline_command()); }

LayerDump choose_in_timeline(const Target& target, Shell& shell, const std::string& current) {
  Reply reply = ask_timeline(target, shell);
  const dumpsys::TimelineDump timeline = dumpsys::parse_frame_timeline(reply.output.out);
  std::vector<std::string> layers;
  layers.reserve(timeline.layers.size());
  for (const auto& named : timeline.layers) layers.push_back(named.first);
  std::vector<LayerDump> dumps = {{current, {}, timeline.frames_of(current)}};
  for (const std::string& layer : candidates_among(std::move(layers), target)) {
    if (layer != current) dumps.push_back({layer, {}, timeline.frames_of(layer)});
  }
  LayerDump best = best_of(std::move(dumps), current);
  reply.output.out = best.layer.empty() ? "" : dumpsys::timeline_lines_of(reply.output.out, best.layer);
  best.reply = std::move(reply);
  return best;
}

}  // namespace frameowl::devices::android
