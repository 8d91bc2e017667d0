#include <gmock/gmock.h>

#include "import/open_run.h"
#include "tests/analysis/support/phone.h"
#include "tests/support/files.h"

namespace frameowl::test {
namespace {

void launch(Phone& phone, double from, double to, std::string_view name) {
  phone.trace.at(at_ms(from), 0, phone.system_server).async_begin(name, 0);
  phone.trace.at(at_ms(to), 0, phone.system_server).async_end(name, 0);
}

TEST(Startups, AreColdWarmOrHotByTheStepsThatTheAppTook) {
  Phone phone;
  phone.slice(phone.system_server, 0, 1, "MetricsLogger:launchObserverNotifyIntentStarted");
  for (const double from : {10, 1000, 2000}) {
    launch(phone, from, from + 90, "launching: com.example.owl");
    if (from < 1000) phone.slice(phone.ui, from + 10, from + 20, "bindApplication");
    if (from < 2000) phone.slice(phone.ui, from + 20, from + 30, "activityStart");
    phone.slice(phone.ui, from + 30, from + 40, "activityResume");
    phone.draw(static_cast<int>(from), from + 50, from + 60, from + 70);
  }
  phone.slice(phone.ui, 300, 301, "reportFullyDrawn() for Main");
  phone.draw(500, 310, 315, 320);

  const std::vector<Startup> startups = phone.analyze().app().startups;
  ASSERT_EQ(startups.size(), 3U);
  EXPECT_EQ(startups[0].kind, Startup::Kind::kCold);
  EXPECT_DOUBLE_EQ(*startups[0].first_frame_ms, 80);
  EXPECT_DOUBLE_EQ(*startups[0].fully_drawn_ms, 320);
  EXPECT_EQ(startups[1].kind, Startup::Kind::kWarm);
  EXPECT_DOUBLE_EQ(*startups[1].first_frame_ms, 70);
  EXPECT_FALSE(startups[1].fully_drawn_ms);
  EXPECT_EQ(startups[2].kind, Startup::Kind::kHot);
}

TEST(Startups, AreOneWhereAndroidWritesTwoSlices) {
  Phone phone;
  launch(phone, 0, 100, "launchingActivity#5");
  launch(phone, 10, 100, "launching: com.example.owl");
  phone.trace.at(at_ms(100), 0, phone.system_server)
      .instant("launchingActivity#5:completed-warm:com.example.owl");
  phone.draw(1, 50, 60, 70);
  const std::vector<Startup> startups = phone.analyze().app().startups;
  ASSERT_EQ(startups.size(), 1U);
  EXPECT_EQ(startups[0].kind, Startup::Kind::kWarm);
  EXPECT_DOUBLE_EQ(*startups[0].first_frame_ms, 70);
}

void start_in(Phone& phone, const writer::Task& ui, const writer::Task& render) {
  phone.slice(ui, 50, 150, "bindApplication");
  phone.slice(ui, 160, 300, "activityStart");
  phone.slice(ui, 310, 320, "activityResume");
  phone.slice(ui, 390, 400, "Choreographer#doFrame 1");
  phone.slice(render, 399, 405, "DrawFrames 1");
}

TEST(Startups, HavePhasesThatAddUpEachWithItsPathAndSections) {
  Phone phone;
  launch(phone, 0, 420, "launching: com.example.owl");
  phone.run(phone.ui, 20, 400.5);
  phone.run(phone.render, 399, 405.5);
  start_in(phone, phone.ui, phone.render);
  phone.slice(phone.ui, 60, 140, "initCrashReporter");
  const Startup startup = phone.analyze().app().startups.at(0);
  std::vector<std::pair<std::string_view, double>> lengths;
  lengths.reserve(startup.phases.size());
  for (const StartupPhase& phase : startup.phases)
    lengths.emplace_back(phase.name, to_ms(phase.span.length()));
  using testing::Pair;
  EXPECT_THAT(lengths, testing::ElementsAre(Pair("launch", 20), Pair("process-start", 30),
                                            Pair("bind-application", 110), Pair("activity-start", 150),
                                            Pair("activity-resume", 80), Pair("first-frame", 10),
                                            Pair("first-render", 5)));
  EXPECT_EQ(*startup.first_frame_ms, 405);
  const StartupPhase& bound = startup.phases.at(2);
  EXPECT_EQ(bound.sections.at(0).name, "initCrashReporter");
  EXPECT_THAT(bound.path.at(0).culprit.text(), testing::HasSubstr("initCrashReporter"));
  EXPECT_EQ(startup.phases.back().path.at(0).culprit.cause, Cause::kRenderWork);
}

TEST(Startups, BelongToTheProcessThatRanTheActivityWhateverItsName) {
  for (const char* name :
       {"com.example.shopping:ui", "xample.shopping", "ple.shopping:ui", "org.other.name"}) {
    Phone phone;
    const writer::Task ui = phone.trace.process(400, name, 10'200);
    launch(phone, 0, 420, "launching: com.example.shopping");
    start_in(phone, ui, phone.trace.thread(ui, 401, "RenderThread"));
    // Another app comes to the front for a moment.
    phone.slice(phone.ui, 5, 10, "activityResume");
    const Analyzed result = phone.analyze();
    EXPECT_EQ(result.app().pid, 400) << name;
    ASSERT_EQ(result.app().startups.size(), 1U) << name;
    EXPECT_EQ(result.app().startups[0].kind, Startup::Kind::kCold);
    EXPECT_EQ(*result.app().startups[0].first_frame_ms, 405);
  }
}

TEST(Startups, AreNotThoseOfAHelperProcessOrOfAnotherApp) {
  Phone phone;
  const writer::Task helper = phone.trace.process(400, "com.example.shopping:sync", 10'200);
  launch(phone, 0, 420, "launching: com.example.shopping");
  phone.slice(helper, 20, 40, "bindApplication");
  start_in(phone, phone.ui, phone.render);
  const Analyzed result = phone.analyze();
  ASSERT_FALSE(result.analysis.apps.empty());
  for (const App& app : result.analysis.apps) EXPECT_EQ(app.startups.size(), 0U) << app.name;
}

TEST(Startups, AreFoundInASystraceThatHasOnlyTheEndOfTheName) {
  std::string text = "# tracer: nop\n";
  const auto mark = [&](std::string_view task, int tid, int pid, double ms, std::string_view event) {
    text += fmt::format("{:>16}-{} ({:>5}) [001] ...1 {:.6f}: tracing_mark_write: {}\n", task, tid, pid,
                        50 + ms / 1000, event);
  };
  mark("system_server", 200, 200, 0, "S|200|launching: com.example.shopping|0");
  double at = 50;
  for (const std::string step :
       {"bindApplication", "activityStart", "activityResume", "Choreographer#doFrame"}) {
    mark("xample.shopping", 400, 400, at, "B|400|" + step);
    if (at > 300) mark("RenderThread", 401, 400, 399, "B|400|DrawFrame");
    mark("xample.shopping", 400, 400, at + 50, "E|400");
    at += 100;
  }
  mark("RenderThread", 401, 400, 405, "E|400");
  mark("system_server", 200, 200, 420, "F|200|launching: com.example.shopping|0");
  const frameowl::Run run = open_run(TempDir().write("start.txt", text), 1);
  const Startup startup = analyze(run, {}).apps.at(0).startups.at(0);
  EXPECT_EQ(startup.kind, Startup::Kind::kCold);
  EXPECT_NEAR(*startup.first_frame_ms, 405, 0.01);
}

}  // namespace
}  // namespace frameowl::test
