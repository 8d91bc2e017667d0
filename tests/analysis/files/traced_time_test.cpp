#include "model/live/traced_time.h"

#include "analysis/result/incident_json.h"
#include "gate/compare/values.h"
#include "tests/analysis/files/taken.h"

namespace frameowl::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

// Ten seconds of drawing, recorded with --causes.
Taken traced_in(const std::vector<TracedTime>& times) {
  Taken taken(10);
  taken.draw(100 * kMillisecond, 10 * kSecond);
  taken.attachments = {attachment_of(TracedTime())};
  for (const TracedTime& time : times) taken.attachments.push_back(attachment_of(time));
  return taken;
}

TEST(TracedTime, ExcusesOnlyTheTimeBeforeTheTraceBegan) {
  const TracedTime rest = {{2 * kSecond, 10 * kSecond}};
  const auto began_at = [](Nanos time) { return TracedTime{{time, time}}; };
  EXPECT_THAT(traced_in({began_at(2 * kSecond), rest}).analyzed().faults(), IsEmpty());
  EXPECT_THAT(traced_in({rest}).analyzed().faults(), ElementsAre("trace-lost"));
  EXPECT_THAT(
      traced_in({began_at(kSecond), rest}).analyzed().analysis.health.coverage.at(Source::kScheduling).unseen,
      ElementsAre(Gap{{kSecond, 2 * kSecond}, kTraceLost}));
}

TEST(TracedTime, IsLostWhereOnlyTheRecordingHasFrames) {
  Taken taken = traced_in({{{0, 4 * kSecond}}, {.span = {4 * kSecond, 10 * kSecond}, .lacks_frames = true}});
  EXPECT_THAT(taken.analyzed().faults(), ElementsAre("frames-untraced"));
  taken.frames.resize(40);
  EXPECT_THAT(taken.analyzed().faults(), IsEmpty());
}

TEST(TracedTime, HasAnUnknownCauseForEachJankAndLateFrameWithoutAnIncident) {
  Taken taken = traced_in({{{0, 10 * kSecond}}});
  EXPECT_THAT(taken.analyzed().app().incidents, IsEmpty());
  const Analyzed slow = taken.analyzed({.target_fps = 20});
  ASSERT_EQ(slow.app().incidents.size(), 1U);
  EXPECT_EQ(slow.app().incidents[0].frames, 100U);
  EXPECT_EQ(slow.app().incidents[0].lost, 5 * kSecond);

  taken.frames.resize(40);
  taken.draw(3 * kSecond, 7 * kSecond);
  taken.draw(100 * kMillisecond, 10 * kSecond);
  const Analyzed frozen = taken.analyzed();
  ASSERT_EQ(frozen.app().incidents.size(), 1U);
  EXPECT_EQ(frozen.app().incidents[0].cause(), Cause::kUnknown);
  EXPECT_EQ(frozen.app().incidents[0].lost, 2900 * kMillisecond);
}

TEST(TracedTime, RulesNoCauseOutWhereLateFramesHaveNone) {
  Taken taken = traced_in({{{0, 10 * kSecond}}});
  taken.add("frame.fps", 10);
  for (const double target : {10, 20}) {
    const Analyzed result = taken.analyzed({.target_fps = target});
    compare::Trial trial;
    compare::add_cause_values(result.trace, result.analysis, trial);
    compare::add_series_values(result.trace, result.analysis, trial);
    EXPECT_EQ(trial.doubt_about(trial.values.at("cause.gpu.lost_ms")), target == 10 ? "" : "low-coverage");
    EXPECT_EQ(trial.doubt_about(trial.values.at("cause.unknown.lost_ms")), "");
  }
}

TEST(TracedTime, KeepsNoIncidentOfAFrameThatIsInTimeAtAnotherTarget) {
  Taken taken = traced_in({{{0, 10 * kSecond}}});
  taken.info.tags["target_fps"] = "20";
  const Incident late = {
      Incident::Kind::kFrame, {kSecond, 2 * kSecond}, kSecond, {{{Cause::kGpu}, kSecond}}, 10};
  taken.attachments.push_back({.time = kSecond,
                               .kind = kIncidentsAttachment,
                               .description = describe_attached({.incidents = {late}, .offset = 0})});
  EXPECT_THAT(taken.analyzed().text(), HasSubstr("Waiting for the GPU"));
  EXPECT_THAT(taken.analyzed({.target_fps = 10}).app().incidents, IsEmpty());
}

TEST(TracedTime, BlamesNoLinkForAnAppWithoutAProcess) {
  Taken taken = traced_in({{{0, 4700 * kMillisecond}}});
  taken.add("app.cpu.usage", [](int tick) { return tick > 5 ? Measured::missing("not-running") : 5; });
  EXPECT_THAT(taken.analyzed().faults(), ElementsAre("no-process"));
}

TEST(TracedTime, IsNotAskedForAgainAfterARefusal) {
  Taken taken(10);
  taken.draw(20 * kMillisecond, kSecond);
  taken.draw(200 * kMillisecond, 2 * kSecond);
  EXPECT_THAT(taken.analyzed().text(), HasSubstr("record with --causes"));
  taken.info.subject.warnings = {"Causes will be missing: no. The recording goes on without them."};
  EXPECT_THAT(taken.analyzed().text(), Not(HasSubstr("record with --causes")));
  EXPECT_THAT(taken.analyzed().text(), HasSubstr("refused the trace"));
}

}  // namespace
}  // namespace frameowl::test
