#include "output/html/excerpt.h"

#include <gmock/gmock.h>

#include <random>

#include "tests/output/html/scene.h"

namespace frameowl::html {
namespace {

using test::Scene;
using testing::ElementsAre;
using testing::FieldsAre;

Excerpt cut(const Scene& scene, double from, double to, std::size_t detail, std::vector<Work> evidence = {}) {
  return cut_excerpt(scene.trace,
                     {{Scene::at(from), Scene::at(to)}, {Scene::kUi}, std::move(evidence), detail});
}

// Each box as its depth in dots, then its name or how many it stands for.
std::vector<std::string> boxes(const Scene& scene, const Excerpt& excerpt) {
  std::vector<std::string> lines;
  for (const Excerpt::Box& box : excerpt.tracks.front().boxes) {
    const std::string name(scene.trace.strings[box.name]);
    lines.push_back(std::string(box.depth, '.') + (box.count > 1 ? std::to_string(box.count) : name));
  }
  return lines;
}

// Ten items of 1 ms, each with a child, then one of 50 ms.
Scene list_scene() {
  Scene scene;
  const SliceId frame = scene.slice(Scene::kUi, 0, 100, "frame");
  for (int i = 0; i < 10; ++i) {
    scene.slice(Scene::kUi, i, i + 0.5, "text", scene.slice(Scene::kUi, i, i + 1, "item", frame));
  }
  scene.slice(Scene::kUi, 20, 70, "decode", frame);
  return scene;
}

TEST(Excerpt, HasWhatBeganBeforeTheWindowAndNothingOutsideIt) {
  const Scene scene = list_scene();
  EXPECT_THAT(boxes(scene, cut(scene, 9.25, 20, 100)), ElementsAre("frame", ".item", "..text"));
  EXPECT_EQ(cut(scene, 9.25, 20, 100).folded_up_to, 0);
}

TEST(Excerpt, FoldsShortNeighboursWithAllInsideThem) {
  const Scene scene = list_scene();
  const Excerpt excerpt = cut(scene, 0, 100, 2);
  EXPECT_THAT(boxes(scene, excerpt), ElementsAre("frame", ".20", ".decode"));
  EXPECT_EQ(excerpt.tracks[0].boxes[1].span, (Interval{Scene::at(0), Scene::at(10)}));
  EXPECT_EQ(excerpt.folded_up_to, kMillisecond);
}

TEST(Excerpt, NeverFoldsTheEvidence) {
  const Scene scene = list_scene();
  const Work evidence{Scene::kUi, {Scene::at(3), Scene::at(3.5)}};
  EXPECT_THAT(boxes(scene, cut(scene, 0, 100, 2, {evidence})),
              ElementsAre("frame", ".6", ".item", "..text", ".12", ".decode"));
}

TEST(Excerpt, FoldsWhatIsNestedTooDeeplyToDraw) {
  Scene scene;
  SliceId parent = kNone;
  for (int i = 0; i < 1000; ++i) parent = scene.slice(Scene::kUi, 0, 100, "call", parent);
  const Excerpt excerpt = cut(scene, 0, 100, 5000);
  EXPECT_EQ(excerpt.tracks[0].boxes.size(), 49);
  EXPECT_EQ(excerpt.tracks[0].boxes.back().count, 952);
}

TEST(Excerpt, FoldsShortStatesButNotAcrossWhatIsUnknown) {
  Scene scene(100);
  for (int ms = 0; ms < 10; ++ms) {
    const ThreadState busy = ms % 2 == 0 ? ThreadState::kRunning : ThreadState::kRunnable;
    scene.state(Scene::kUi, ms, ms == 4 ? ThreadState::kUnknown : busy);
  }
  scene.state(Scene::kUi, 10, ThreadState::kSleeping);
  EXPECT_THAT(cut(scene, 0, 100, 1).tracks[0].states,
              ElementsAre(FieldsAre(testing::_, Scene::at(4), 4), FieldsAre(testing::_, Scene::at(10), 5),
                          FieldsAre(testing::_, Scene::at(100), 1)));
}

TEST(Excerpt, ShowsAClusterOnceAndKeepsTheExtremesOfQuickChanges) {
  Scene scene;
  for (int cpu = 0; cpu < 3; ++cpu) {
    scene.trace.counters.push_back(
        {.kind = CounterKind::kCpuFrequency,
         .owner = cpu,
         .samples = {
             {Scene::at(20), 300}, {Scene::at(50), 900}, {Scene::at(51), 200}, {Scene::at(52), 600}}});
  }
  scene.state(Scene::kUi, 0, ThreadState::kRunning, kNone, 0);
  scene.state(Scene::kUi, 10, ThreadState::kRunning, kNone, 1);
  const Excerpt excerpt = cut(scene, 0, 100, 10);
  ASSERT_EQ(excerpt.clocks.size(), 1);
  EXPECT_THAT(excerpt.clocks[0].cpus, ElementsAre(0, 1));
  EXPECT_THAT(excerpt.clocks[0].steps,
              ElementsAre(FieldsAre(Scene::at(20), 300, 300), FieldsAre(Scene::at(50), 200, 900),
                          FieldsAre(Scene::at(52), 600, 600)));
}

// Slices within slices, from none to all of their parent's length, and states as unlike in length.
void fill(Scene& scene, std::mt19937& random, Interval span, SliceId parent = kNone, int depth = 0) {
  Thread& thread = scene.trace.threads[Scene::kUi];
  const auto draw = [&] { return span.length() >> (2 + random() % 14); };
  for (Nanos start = span.start + draw(), count = 0; start < span.end && count < (depth == 0 ? 400 : 4);
       ++count) {
    const Nanos end = random() % 10 == 0 ? start : std::min(span.end, start + draw() / (depth == 0 ? 8 : 1));
    const auto id = static_cast<SliceId>(thread.slices.size());
    thread.slices.push_back({start, end, scene.trace.strings.intern(std::to_string(id)), parent});
    if (depth == 0) thread.states.push_back({start, kNone, 0, ThreadState::kRunning});
    if (depth < 2) fill(scene, random, {start, end}, id, depth + 1);
    start = end + draw() / 64;
  }
}

TEST(Window, KeepsAllThatIsAPixelLongAndCountsTheRest) {
  std::mt19937 random(1);
  Scene scene;
  fill(scene, random, scene.trace.span);
  const Thread& thread = scene.trace.threads[Scene::kUi];
  for (const std::size_t pixels : {1, 30, 1000, 100'000}) {
    const Excerpt::Track track = cut_window(scene.trace, scene.trace.span, {Scene::kUi}, pixels).tracks[0];
    std::size_t slices = 0;
    std::size_t states = 0;
    for (const Excerpt::Box& box : track.boxes) slices += box.count;
    for (const Excerpt::State& state : track.states) states += state.count;
    EXPECT_EQ(slices, thread.slices.size()) << pixels;
    EXPECT_EQ(states, thread.states.size()) << pixels;
    EXPECT_LE(track.boxes.size(), (pixels + 1) * 3 * 2);
  }
  for (int round = 0; round < 50; ++round) {
    const double from = static_cast<double>(random() % 900);
    const Interval window{Scene::at(from), Scene::at(from + 1 + static_cast<double>(random() % 100))};
    const Nanos pixel = window.length() / 200;
    const Excerpt excerpt = cut_window(scene.trace, window, {Scene::kUi}, 200);
    std::vector<StringId> wanted;
    std::vector<StringId> shown;
    for (const Slice& slice : thread.slices) {
      if (slice.interval().overlaps(window) && slice.interval().length() >= pixel)
        wanted.push_back(slice.name);
    }
    for (const Excerpt::Box& box : excerpt.tracks[0].boxes) {
      if (box.count == 1 && box.span.length() >= pixel) shown.push_back(box.name);
    }
    EXPECT_EQ(shown, wanted);
  }
}

TEST(Window, FoldsWithinALongSliceAndKeepsAnUnfinishedOne) {
  Scene scene = list_scene();
  scene.trace.threads[Scene::kUi].slices.push_back(
      {Scene::at(200), kUnfinished, scene.trace.strings.intern("open")});
  const Excerpt excerpt = cut_window(scene.trace, scene.trace.span, {Scene::kUi}, 100);
  EXPECT_THAT(boxes(scene, excerpt), ElementsAre("frame", ".20", ".decode", "open"));
  EXPECT_EQ(excerpt.folded_up_to, 10 * kMillisecond);
}

}  // namespace
}  // namespace frameowl::html
