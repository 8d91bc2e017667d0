#include <fmt/core.h>
#include <gtest/gtest.h>

#include "analysis/analyze.h"
#include "import/perfetto/reader.h"
#include "sim/traces/scene.h"

namespace frameowl::sim {
namespace {

constexpr int kKnownCauses = static_cast<int>(Cause::kUnknown);

struct Outcome {
  Scene truth;
  App app;
};

Outcome play(const SceneOptions& options) {
  Scene truth = make_scene(options);
  Analysis analysis = analyze(perfetto::read_trace(*open_memory(truth.trace), {}), {});
  EXPECT_TRUE(analysis.health.complete);
  EXPECT_EQ(analysis.apps.at(0).name, kScenePackage);
  return {std::move(truth), std::move(analysis.apps.at(0))};
}

std::vector<Jank> each_alone() {
  std::vector<Jank> janks(kKnownCauses);
  for (int cause = 0; cause < kKnownCauses; ++cause) janks[cause].cause = static_cast<Cause>(cause);
  return janks;
}

// Every pair once. Which of the two costs more depends on `turn`.
std::vector<Jank> all_pairs(int turn) {
  std::vector<Jank> janks;
  for (int first = 0; first < kKnownCauses; ++first) {
    for (int second = first + 1; second < kKnownCauses; ++second) {
      const auto [a, b] = std::pair(static_cast<Cause>(first), static_cast<Cause>(second));
      janks.push_back((first + second + turn) % 2 == 0 ? Jank{a, b} : Jank{b, a});
    }
  }
  return janks;
}

// The largest incident during the planted frame, or null.
const Incident* incident_of(const PlantedJank& planted, const App& app) {
  const Incident* largest = nullptr;
  for (const Incident& incident : app.incidents) {
    if (!incident.span.overlaps(planted.span)) continue;
    if (largest == nullptr || incident.lost > largest->lost) largest = &incident;
  }
  return largest;
}

bool names_culprit(const Share& share, const PlantedJank& planted) {
  const std::string account = share.full_text().english();
  return std::ranges::any_of(
      planted.culprits, [&](const std::string& name) { return account.find(name) != std::string::npos; });
}

std::string describe(const PlantedJank& planted, const Incident* incident) {
  const Jank& jank = planted.jank;
  std::string text =
      fmt::format("planted {} ({:.1f} ms){}{} at {}; found", info_of(jank.cause).id, to_ms(planted.cost),
                  jank.also ? " with " : "", jank.also ? info_of(*jank.also).id : "", planted.span.start);
  if (incident == nullptr) return text + " nothing\n";
  for (const Share& share : incident->breakdown) {
    text += fmt::format(" [{} {:.1f} ms: {}]", info_of(share.culprit.cause).id, to_ms(share.lost),
                        share.full_text());
  }
  return text + "\n";
}

// A game has one thread for both kinds of work.
Cause expected_cause(Cause cause, Drawing drawing) {
  return drawing == Drawing::kGame && cause == Cause::kRenderWork ? Cause::kUiWork : cause;
}

// One line for each jank whose top cause or culprit is wrong.
std::vector<std::string> misses(const Outcome& outcome, Drawing drawing = Drawing::kViews) {
  std::vector<std::string> lines;
  for (const PlantedJank& planted : outcome.truth.planted) {
    const Incident* incident = incident_of(planted, outcome.app);
    if (incident == nullptr || !names_culprit(incident->top(), planted) ||
        expected_cause(incident->cause(), drawing) != expected_cause(planted.jank.cause, drawing)) {
      lines.push_back(describe(planted, incident));
    }
  }
  return lines;
}

std::string joined(const std::vector<std::string>& lines) {
  std::string text;
  for (const std::string& line : lines) text += line;
  return text;
}

class Planted : public testing::TestWithParam<int> {
 protected:
  SceneOptions scene(std::vector<Jank> janks, Drawing drawing = Drawing::kViews) const {
    const int hz = GetParam();
    return {.seed = static_cast<std::uint64_t>(hz),
            .refresh_hz = hz,
            .drawing = drawing,
            .janks = std::move(janks)};
  }
};
INSTANTIATE_TEST_SUITE_P(Hz, Planted, testing::Values(60, 90, 120), testing::PrintToStringParamName());

TEST_P(Planted, EachCauseAloneIsFoundWithItsCulpritAndCost) {
  const Outcome outcome = play(scene(each_alone()));
  ASSERT_EQ(outcome.truth.planted.size(), kKnownCauses);
  EXPECT_EQ(joined(misses(outcome)), "");
  for (const PlantedJank& planted : outcome.truth.planted) {
    const Incident* incident = incident_of(planted, outcome.app);
    if (incident == nullptr) continue;
    Nanos total = 0;
    Nanos to_cause = 0;
    for (const Share& share : incident->breakdown) {
      total += share.lost;
      if (share.culprit.cause == planted.jank.cause) to_cause += share.lost;
    }
    EXPECT_EQ(total, incident->lost);
    // The governor and the typical frame's own share move it by a fraction.
    EXPECT_NEAR(to_ms(to_cause), to_ms(planted.cost), to_ms(planted.cost) / 3) << describe(planted, incident);
  }
}

TEST_P(Planted, TheCostlierOfTwoCausesComesFirst) {
  const Outcome outcome = play(scene(all_pairs(GetParam() / 30)));
  ASSERT_EQ(outcome.truth.planted.size(), kKnownCauses * (kKnownCauses - 1) / 2);
  const std::vector<std::string> wrong = misses(outcome);
  RecordProperty("misses", joined(wrong));
  EXPECT_LE(wrong.size() * 100, outcome.truth.planted.size() * 5) << joined(wrong);
}

TEST_P(Planted, CausesOnTheAppsThreadsAreFoundInGamesAndWithoutFrameTimeline) {
  for (const Drawing drawing : {Drawing::kViewsWithoutTimeline, Drawing::kGame}) {
    Outcome outcome = play(scene(each_alone(), drawing));
    std::erase_if(outcome.truth.planted, [](const PlantedJank& planted) {
      return planted.jank.cause == Cause::kGpu || planted.jank.cause == Cause::kCompositor;
    });
    EXPECT_EQ(joined(misses(outcome, drawing)), "");
  }
}

TEST_P(Planted, FramesThatAJankMakesLateJoinItsIncident) {
  const Outcome outcome = play(scene(each_alone()));
  for (const PlantedJank& planted : outcome.truth.planted) {
    for (const Incident& incident : outcome.app.incidents) {
      if (!incident.span.overlaps(planted.span)) continue;
      EXPECT_TRUE(&incident == incident_of(planted, outcome.app)) << describe(planted, &incident);
    }
  }
  EXPECT_EQ(outcome.app.incidents.size(), kKnownCauses);
}

TEST_P(Planted, AWaitForABufferIsFollowedToTheGpuOrTheCompositor) {
  EXPECT_EQ(joined(misses(play(scene({{Cause::kGpu}}, Drawing::kViewsWithoutTimeline)))), "");
  EXPECT_EQ(joined(misses(play(scene({{Cause::kGpu}, {Cause::kCompositor}}, Drawing::kGame)))), "");
}

TEST_P(Planted, SmoothTracesGiveNoIncident) {
  for (const Drawing drawing : {Drawing::kViews, Drawing::kViewsWithoutTimeline, Drawing::kGame}) {
    SceneOptions options = scene({}, drawing);
    options.smooth_frames = 80;
    const App app = play(options).app;
    EXPECT_NEAR(app.frames.size(), options.smooth_frames, 1);
    EXPECT_EQ(app.incidents.size(), 0);
  }
}

TEST(PlantedStartup, IsColdAndEndsWithTheFirstFrame) {
  for (const Drawing drawing : {Drawing::kViews, Drawing::kViewsWithoutTimeline}) {
    const Outcome outcome = play({.drawing = drawing, .cold_start = true, .smooth_frames = 5});
    ASSERT_EQ(outcome.app.startups.size(), 1);
    EXPECT_EQ(outcome.app.startups[0].kind, Startup::Kind::kCold);
    EXPECT_NEAR(*outcome.app.startups[0].first_frame_ms, to_ms(outcome.truth.startup->length()), 0.5);
    ASSERT_FALSE(outcome.app.incidents.empty());
    EXPECT_EQ(outcome.app.incidents[0].kind, Incident::Kind::kStall);
    EXPECT_NE(outcome.app.incidents[0].top().full_text().english().find("initAnalytics"), std::string::npos);
  }
}

}  // namespace
}  // namespace frameowl::sim
