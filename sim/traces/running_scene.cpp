#include "sim/traces/running_scene.h"

#include "sim/traces/noise.h"

namespace frameowl::sim {

RunningScene::RunningScene(SceneOptions options)
    : options_(std::move(options)), stage_(options_), display_(stage_), app_(stage_, display_, truth_) {
  start_system_noise(stage_);
  app_.start();
}

std::string RunningScene::run_until(Nanos time) {
  stage_.machine.run(time);
  return stage_.trace.take_bytes();
}

}  // namespace frameowl::sim
