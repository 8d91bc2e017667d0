#pragma once

#include <string>
#include <vector>

#include "devices/android/live/target.h"
#include "import/dumpsys/latency.h"

namespace frameowl::devices::android {

// The layers that could hold the frames: the app's own, or those whose names hold LiveOptions::layer.
std::vector<std::string> candidate_layers(const Target& target, Shell& shell);

// Follows the layer whose presents advance.
class FramePoller {
 public:
  explicit FramePoller(Target& target) : target_(target) {}

  // Returns how soon to poll again, so that no frame leaves SurfaceFlinger's history unread.
  Nanos poll(Shell& shell);

 private:
  struct LayerDump {
    std::string layer;
    Reply reply;
    dumpsys::Latency latency;

    Nanos newest() const { return latency.frames.empty() ? 0 : latency.frames.back().present; }
  };

  LayerDump read(Shell& shell, const std::string& layer) const;
  LayerDump survey(Shell& shell, const LayerDump& current);
  bool needs_framestats(const LayerDump& dump) const;

  Target& target_;
  std::string layer_;
  Nanos newest_ = 0;
  Nanos next_survey_ = 0;
};

}  // namespace frameowl::devices::android
