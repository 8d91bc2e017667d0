#include <gmock/gmock.h>

#include <algorithm>
#include <map>

#include "analysis/frames/latches.h"
#include "tests/analysis/support/phone.h"

// What is late is what the screen missed, in time that was observed.
namespace frameowl::test {
namespace {

// Frames at each vsync of 10 ms, with a queue that SurfaceFlinger takes one buffer from, 6 ms after a vsync,
// from the second on. `work` has the lengths that are not 7 ms, and `skipped` a vsync at which it takes none.
Analyzed scroll(const std::map<int, double>& work, double skipped = -1) {
  Phone phone;
  phone.vsyncs(0, 10, 30);
  std::multimap<double, int> changes;
  double free_at = 0;
  double latch = 6;
  for (int frame = 0; frame < 20; ++frame) {
    const double from = frame * 10 + 0.25;
    const double end = std::max(from + (work.contains(frame) ? work.at(frame) : 7), free_at + 1);
    phone.slice(phone.ui, from, from + 1, "Choreographer#doFrame " + std::to_string(frame + 1));
    phone.slice(phone.render, std::max(from + 0.75, free_at), end, "DrawFrames " + std::to_string(frame + 1));
    phone.slice(phone.render, end - 0.5, end, "queueBuffer");
    free_at = end;
    for (latch += 10; latch < end || latch == skipped;) latch += 10;
    changes.emplace(end - 0.25, 1);
    changes.emplace(latch, -1);
  }
  int count = 0;
  for (const auto& [at, change] : changes)
    phone.trace.at(at_ms(at), 12, phone.compositor).counter("com.example.owl/Main#0", count += change);
  return phone.analyze();
}

TEST(Latches, ShowThatASpareBufferHidSlowWork) {
  const App app = scroll({{5, 14}}).app();
  EXPECT_EQ(*app.summary.late, 0);
  EXPECT_EQ(*app.summary.slow, 1);
  EXPECT_TRUE(is_hidden_by_buffer(app.frames.at(5)));
  EXPECT_TRUE(app.incidents.empty());
  EXPECT_THAT(app.notes,
              testing::Contains(testing::ResultOf([](const Message& note) { return note.english(); },
                                                  testing::HasSubstr("1 frame took longer"))));
}

TEST(Latches, MakeLateOnlyTheFrameThatLeftAVsyncEmpty) {
  const App app = scroll({{5, 19}, {12, 19}}).app();
  EXPECT_EQ(*app.summary.late, 1) << "after the first, one more buffer is in the queue";
  EXPECT_EQ(app.frames.at(5).verdict, Verdict::kLate);
  EXPECT_EQ(app.incidents.size(), 1U);
}

TEST(Latches, GiveAMissedVsyncAnIncidentThoughTheAppWasInTime) {
  const App app = scroll({}, 86).app();
  ASSERT_EQ(app.incidents.size(), 1U);
  EXPECT_EQ(app.incidents[0].top().culprit.form, "passed-over");
  EXPECT_EQ(app.incidents[0].lost, 10 * kMillisecond);
  EXPECT_EQ(app.frames.at(7).incident, 0U);
}

TEST(Leashes, WhoseTimesAreMadeUpHaveNoIncident) {
  Phone phone;
  phone.timeline.surface_frame({phone.system_server.pid, 7, std::nullopt, between_ms(0, 2),
                                writer::Present::kUnknown, writer::kAppDeadlineMissed, "TX - Task=1#47", 9});
  const App owner = phone.analyze().app();
  EXPECT_EQ(owner.frames.size(), 1U);
  EXPECT_TRUE(owner.incidents.empty());
}

TEST(JankTypes, WithoutAReasonGoByWhenTheFrameWasShown) {
  constexpr std::uint32_t kUnknownJank = 256;
  constexpr std::uint32_t kNonAnimating = 2048;
  Phone phone;
  phone.report(1, 0, 6, kNonAnimating);
  phone.report(2, 20, 36, kUnknownJank, writer::Present::kLate);
  phone.timeline.surface_frame({phone.ui.pid, 3, between_ms(60, 70), between_ms(60, 66),
                                writer::Present::kLate, kUnknownJank,
                                "TX - com.example.owl/com.example.owl.Main#1", 9});
  phone.timeline.display_frame({phone.compositor.pid, 9, between_ms(80, 90), between_ms(80, 90)});
  const App app = phone.analyze().app();
  EXPECT_EQ(app.frames.at(0).verdict, Verdict::kOnTime);
  EXPECT_EQ(*app.summary.late, 2);
  EXPECT_EQ(*app.summary.unjudged, 0);
  EXPECT_EQ(app.frames.at(1).blame, Blame::kApp);
  EXPECT_EQ(app.incidents.at(1).cause(), Cause::kUnknown);
  EXPECT_EQ(app.incidents.at(1).lost, 10 * kMillisecond);
}

// Three frames; the slices of the second have ends that a loss has paired wrongly.
App with_unobserved_time(const std::function<void(Observed&)>& spoil) {
  Phone phone;
  phone.vsyncs(0, 10, 50);
  phone.draw(1, 0.25, 2, 4);
  phone.draw(2, 10.25, 900, 902);
  phone.vsyncs(900, 10, 10);
  phone.draw(3, 910.25, 912, 914);
  phone.run(phone.ui, 0, 912);
  frameowl::Run run = phone.analyze().trace;
  for (const Source source : {Source::kSlices, Source::kScheduling}) spoil(run.observed.at(source));
  return analyze(run, {}).apps.at(0);
}

TEST(UnobservedTime, HoldsNoLateFrameStallOrFrameTime) {
  EXPECT_EQ(*with_unobserved_time([](Observed&) {}).summary.frozen, 1);
  const App lost = with_unobserved_time([](Observed& seen) { seen.lose(between_ms(20, 800), "cut-file"); });
  EXPECT_TRUE(lost.incidents.empty());
  EXPECT_EQ(*lost.summary.unjudged, 1);
  EXPECT_EQ(*lost.summary.frozen, 0);
  EXPECT_FALSE(lost.frames.at(1).frame_time);
}

TEST(UnobservedTime, AtTheRaggedStartOfARingHoldsNoFrame) {
  const App app = with_unobserved_time([](Observed& seen) { seen.excuse(between_ms(0, 800)); });
  EXPECT_TRUE(app.incidents.empty());
  EXPECT_EQ(app.frames.size(), 1U);
}

}  // namespace
}  // namespace frameowl::test
