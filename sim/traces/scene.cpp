#include "sim/traces/scene.h"

#include "sim/traces/app.h"
#include "sim/traces/noise.h"

namespace frameowl::sim {

Scene make_scene(const SceneOptions& options) {
  Scene scene;
  Stage stage(options);
  Display display(stage);
  SimApp app(stage, display, scene);
  start_system_noise(stage);
  app.start();
  stage.machine.run();
  stage.trace.trace_stats({});
  scene.trace = stage.trace.bytes();
  return scene;
}

SceneOptions example_scene() {
  return {.seed = 7,
          .cold_start = true,
          .smooth_frames = 60,
          .frames_before_jank = 4,
          .janks = {{Cause::kShaderCompile},
                    {Cause::kBinder},
                    {Cause::kUiWork, Cause::kGc},
                    {Cause::kShaderCompile, Cause::kTextureUpload},
                    {Cause::kLock},
                    {Cause::kBinder, Cause::kIo},
                    {Cause::kShaderCompile}}};
}

}  // namespace frameowl::sim
