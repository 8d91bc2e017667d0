#pragma once

#include "sim/traces/app.h"

namespace frameowl::sim {

// A playback without a set end, whose trace is taken piece by piece.
class RunningScene {
 public:
  explicit RunningScene(SceneOptions options);
  RunningScene(const RunningScene&) = delete;

  // Before its vsync has come.
  void cue(const Cue& cue) { app_.add_cue(cue); }
  // The packets since the last call. `time` is on the boot clock.
  std::string run_until(Nanos time);
  const std::vector<PlantedJank>& planted() const { return truth_.planted; }

 private:
  const SceneOptions options_;
  Scene truth_;
  Stage stage_;
  Display display_;
  SimApp app_;
};

}  // namespace frameowl::sim
