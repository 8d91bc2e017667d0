#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "devices/android/live/target.h"
#include "import/dumpsys/latency.h"

// Which of the phone's layers holds the app's frames, and where they are read from.
namespace frameowl::devices::android {

enum class FrameFeed : std::uint8_t { kLatency, kTimeline, kNone };

// Android 14 QPR2 and QPR3 list no layers, and have no frames in --latency.
FrameFeed find_frame_feed(Shell& shell);

struct LayerDump {
  std::string layer;
  Reply reply;
  dumpsys::Latency latency;

  Nanos newest() const { return latency.frames.empty() ? 0 : latency.frames.back().present; }
};

// The layers that could hold the frames: the app's own, or those whose names hold LiveOptions::layer.
std::vector<std::string> candidate_layers(const Target& target, Shell& shell);
LayerDump read_layer(const Target& target, Shell& shell, const std::string& layer);
// The best of `current` and the other candidates. While that one draws, only the likeliest are read.
LayerDump survey_layers(const Target& target, Shell& shell, const LayerDump& current, bool is_still);

Reply ask_timeline(const Target& target, Shell& shell);
// The same choice, among the layers of one FrameTimeline dump.
LayerDump choose_in_timeline(const Target& target, Shell& shell, const std::string& current);

}  // namespace frameowl::devices::android
