#include "output/html/browse.h"

#include <gmock/gmock.h>

#include "tests/output/html/scene.h"

namespace frameowl::html {
namespace {

using test::Scene;

TEST(Browse, LeadsWithRenderThreadButNotWithThreadsThatInheritedItsName) {
  Scene scene;
  scene.late_frame(0, 20, "lock");
  const ThreadId render = 2;
  const ThreadId heir = 3;
  const StringId name = scene.trace.strings.intern("RenderThread");
  scene.trace.threads.push_back({.tid = 102, .process = 0, .name = name});
  scene.trace.threads.push_back({.tid = 103, .process = 0, .name = name});
  scene.slice(render, 30, 31, "DrawFrame");
  scene.state(heir, 30, ThreadState::kSleeping);
  EXPECT_THAT(leading_threads(scene.trace, 100, 4),
              testing::ElementsAre(Scene::kUi, render, Scene::kWorker, heir));
}

}  // namespace
}  // namespace frameowl::html
