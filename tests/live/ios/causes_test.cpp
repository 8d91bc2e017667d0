#include <fmt/format.h>
#include <gmock/gmock.h>

#include <future>

#include "analysis/analyze.h"
#include "analysis/recording/incident_finder.h"
#include "app/phones/iphones.h"
#include "import/open_run.h"
#include "import/symbols/symbols.h"
#include "live/deriver.h"
#include "sim/ios/simulator.h"

namespace frameowl {
namespace {

using testing::HasSubstr;

// What `record --causes` finds on a simulated iPhone, in time that passes as fast as the two can talk.
struct FoundLive {
  FoundLive(const std::string& os, const std::string& scenario, Nanos length) {
    std::atomic<Nanos> time = 0;
    sim::IphoneSimulator simulator(
        {.versions = {os},
         .scenario = sim::parse_scenario(scenario, "the test", sim::iphone_states()),
         .clock = [&] { return time.load(); }});
    devices::LiveOptions live{std::string(sim::kAppId),
                              metrics::make_plan("ios", "", {"ios.frame.fps"}).metrics};
    live.causes = true;
    live.clock = [&] { return time.load(); };
    live.pass_time = [&] {
      if (time >= length) return live.stop->cancel();
      time += 250 * kMillisecond;
      simulator.phone().plug();
    };
    devices::ios::LinkOptions link = simulator.link_options();
    link.wait_limit.timeout = 60 * kSecond;
    const phones::Iphones phones(link);
    const auto source = phones.live_source("", live);
    warnings = source->prepare().warnings;
    const auto trace = phones.trace_source("", live, *source);
    std::future<void> reader = std::async(std::launch::async, [&] {
      if (trace) follow(*trace);
    });
    source->run({[&](const RawEvent& event) {
      swaps += event.source == "ios.display" ? event.value.items().size() : 0;
    }});
    reader.get();
  }

  void follow(devices::TraceSource& trace) {
    IncidentFinder finder({.app = std::string(sim::kAppId)});
    while (std::optional<Stretch> stretch = trace.next(finder.keep_from())) {
      name_code(stretch->run, Build::kUnderTest);
      IncidentFinder::Found found = finder.take(*stretch);
      for (const Interval part : found.searched.parts()) searched += part.length();
      for (Incident& incident : found.incidents) {
        excerpt = stretch->excerpt(
            {incident.span.start - 150 * kMillisecond, incident.span.end + 150 * kMillisecond});
        ends.push_back(incident.span.end + stretch->offset);
        incidents.push_back(std::move(incident));
      }
    }
  }

  std::vector<std::string> warnings;
  std::vector<Incident> incidents;
  // On the host's clock.
  std::vector<Nanos> ends;
  std::string excerpt;
  Nanos searched = 0;
  std::size_t swaps = 0;
};

TEST(IphoneCauses, EachPlantedCauseIsFoundOnceForEachJank) {
  const std::pair<const char*, const char*> cases[] = {{"ui-work", "Owl+0x42"},
                                                       {"lock", "FeedStore"},
                                                       {"io", "pread in Update cells"},
                                                       {"sleep", "semwait_signal in Update cells"},
                                                       {"cpu-contention", "photoanalysisd"},
                                                       {"gpu", "GPU"}};
  for (const char* os : {"16", "26"}) {
    for (const auto& [cause, culprit] : cases) {
      SCOPED_TRACE(std::string(os) + " " + cause);
      const FoundLive found(os, fmt::format("jank_every = 1\njank_cause = '{}'", cause), 3500 * kMillisecond);
      ASSERT_EQ(found.incidents.size(), 3U);
      EXPECT_GT(found.searched, 3400 * kMillisecond);
      for (std::size_t i = 0; i < 3; ++i) {
        EXPECT_EQ(info_of(found.incidents[i].cause()).id, cause);
        EXPECT_THAT(found.incidents[i].top().culprit.text().english(), HasSubstr(culprit));
        EXPECT_NEAR(to_ms(found.incidents[i].lost), 83.3, 1);
        EXPECT_NEAR(to_seconds(found.ends[i]), i + 1.0, 0.001);
      }
    }
  }
}

TEST(IphoneCauses, AnExcerptOpensWithItsSectionsStacksAndLog) {
  const FoundLive found("26", "jank_every = 1", 1500 * kMillisecond);
  const frameowl::Run run = read_any_trace(open_memory(found.excerpt), "the excerpt", 1);
  EXPECT_TRUE(run.capture.simulated);
  ASSERT_EQ(run.log.size(), 1U);
  EXPECT_EQ(run.strings[run.log[0].text], "Slow update, in ms: 83");
  EXPECT_NEAR(run.profile.samples.size(), 83 + 18 * 5.2, 15);
  const Analysis analysis = analyze(run, {});
  ASSERT_EQ(analysis.apps.at(0).incidents.size(), 1U);
  EXPECT_EQ(analysis.apps[0].incidents[0].top().culprit.id(), found.incidents.at(0).top().culprit.id());
}

TEST(IphoneCauses, AHangOfManySecondsIsOneIncidentAndARestIsNone) {
  const FoundLive hang("26", "jank_every = 6\njank_ms = 4500\njank_cause = 'io'", 7 * kSecond);
  ASSERT_EQ(hang.incidents.size(), 1U);
  EXPECT_EQ(hang.incidents[0].cause(), Cause::kIo);
  EXPECT_NEAR(to_ms(hang.incidents[0].lost), 4490, 20);
  for (const char* os : {"16", "26"}) {
    const FoundLive rest(os, "jank_every = 0\nstep = [{at = 1, fps = 0}, {at = 5, fps = 60}]", 6 * kSecond);
    EXPECT_THAT(rest.incidents, testing::IsEmpty()) << os;
  }
}

TEST(IphoneCauses, GoOnAfterARestartOfTheAppAndAfterAnUnplug) {
  for (const char* steps : {"step = [{at = 1.4, app = 'crashed'}, {at = 2.2, app = 'foreground'}]",
                            "step = [{at = 1.6, link = 'unplugged'}, {at = 2.2, link = 'usb'}]"}) {
    const FoundLive found("26", std::string("jank_every = 1\n") + steps, 3500 * kMillisecond);
    ASSERT_EQ(found.incidents.size(), 2U) << steps;
    EXPECT_EQ(found.incidents[0].top().culprit.id(), found.incidents[1].top().culprit.id());
    EXPECT_LT(found.searched, 3 * kSecond);
  }
}

TEST(IphoneCauses, APhoneThatRefusesIsRecordedWithoutThem) {
  for (const char* state : {"state = 'causes-refused'", "state = 'causes-hang-up'"}) {
    const FoundLive found("26", state, kSecond);
    EXPECT_THAT(found.warnings, testing::ElementsAre(HasSubstr("Causes will be missing"))) << state;
    EXPECT_GE(found.swaps, 60U) << state;
  }
}

TEST(IphoneCauses, ATripToTheBackgroundIsNoLateFrame) {
  const FoundLive found("16",
                        "surface_view = 1\njank_every = 0\nstep = [{at = 1, app = 'background'}, {at = 1.9, "
                        "app = 'foreground'}]",
                        3 * kSecond);
  EXPECT_THAT(found.incidents, testing::IsEmpty());
}

}  // namespace
}  // namespace frameowl
