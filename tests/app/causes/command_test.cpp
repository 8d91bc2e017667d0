#include <gmock/gmock.h>

#include <atomic>

#include "analysis/analyze.h"
#include "analysis/result/recording_summary.h"
#include "app/phones/android_phones.h"
#include "app/record/recorder.h"
#include "app/trace/streamed_trace.h"
#include "capture_config/presets.h"
#include "devices/android/tracing/trace_stream.h"
#include "import/open_run.h"
#include "model/raw_json.h"
#include "tests/support/android/simulated_android.h"
#include "tests/support/android/soon.h"
#include "tests/support/files.h"

namespace frameowl::test {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Not;

constexpr const char* kApp = "com.example.owl";

class CausesRig : public SimulatedAndroid {
 public:
  using SimulatedAndroid::SimulatedAndroid;

  Finished run(const std::vector<std::string>& arguments) const {
    std::vector<std::string> words = environment();
    words.push_back("FRAMEOWL_HOME=" + folder.path("home"));
    words.push_back(binary_path("frameowl").string());
    words.insert(words.end(), arguments.begin(), arguments.end());
    return run_program(words);
  }
  bool is_clean() {
    return soon([&] { return sim().jobs().empty() && sim().files().written().empty(); });
  }
  std::unique_ptr<devices::TraceSource> stream(Clock clock) const {
    return tracing::stream_trace(tracing::Target::reach(phones::AndroidPhones(options()), serial(), kApp),
                                 std::move(clock));
  }

  TempDir folder;
  const std::string file = folder.path("run.frameowl");
};

TEST(RecordCauses, TellsEachJankAndLetsABudgetJudgeItsCause) {
  for (const char* android : {"10", "16"}) {
    CausesRig rig(android, "jank_every = 1\njank_ms = 120\njank_cause = 'binder'");
    const Finished recorded =
        rig.run({"record", "--app", kApp, "--causes", "--duration", "4s", "-o", rig.file});
    EXPECT_EQ(recorded.exit_code, 0) << recorded.err << recorded.out;
    EXPECT_THAT(recorded.out, HasSubstr("ms lost to binder"));
    EXPECT_THAT(recorded.out, HasSubstr("Causes: "));
    EXPECT_TRUE(rig.is_clean());

    const Analysis analysis = analyze(open_run(rig.file, 1), {});
    EXPECT_TRUE(analysis.health.coverage.at(Source::kScheduling).is_whole());
    const App& app = analysis.apps.at(0);
    EXPECT_GE(app.incidents.size(), 3U);
    EXPECT_LE(app.incidents.size(), 5U);
    EXPECT_EQ(app.culprits.at(0).culprit.cause, Cause::kBinder);
    EXPECT_EQ(analysis.recording->traces.size(), app.incidents.size());
    EXPECT_THAT(app.notes, Not(Contains(testing::Property(&Message::english, HasSubstr("--causes")))));

    const auto check = [&](const char* cause) {
      const std::string budget = fmt::format("[max]\ncause.{}.lost_ms = 50\n", cause);
      return rig.run({"check", rig.file, "--budget", rig.folder.write("budget.toml", budget)});
    };
    EXPECT_EQ(check("binder").exit_code, 1) << check("binder").err;
    EXPECT_EQ(check("shader-compile").exit_code, 0) << check("shader-compile").out;
  }
}

TEST(RecordCauses, PassNoLimitWhileTheAppIsMostlyBehind) {
  const CausesRig rig("14", "jank_every = 0\nstep = [{at = 3, app = 'background'}]");
  rig.run({"record", "--app", kApp, "--causes", "--metrics", "android.app.cpu.usage", "--duration", "6s",
           "-o", rig.file});
  for (const char* limit : {"stalls", "lost_ms", "cause.gpu.incidents"}) {
    const std::string budget = rig.folder.write("budget.toml", fmt::format("[max]\n{} = 0\n", limit));
    const Finished checked = rig.run({"check", rig.file, "--budget", budget});
    EXPECT_EQ(checked.exit_code, 3) << checked.out << checked.err;
  }
}

TEST(RecordCauses, TraceALaunchFromBeforeItsStart) {
  CausesRig rig("14", "jank_every = 1");
  const Finished recorded =
      rig.run({"record", "--app", kApp, "--causes", "--launch", "--duration", "3s", "-o", rig.file});
  EXPECT_EQ(recorded.exit_code, 0) << recorded.err << recorded.out;
  const auto history = rig.sim().history();
  const auto first = [&](const char* word) {
    return std::ranges::find_if(history,
                                [&](const auto& words) { return std::ranges::count(words, word) > 0; }) -
           history.begin();
  };
  EXPECT_LT(first("force-stop"), first("--txt"));
  EXPECT_LT(first("--txt"), first("start"));
  const Analysis analysis = analyze(open_run(rig.file, 1), {});
  EXPECT_TRUE(analysis.health.coverage.at(Source::kScheduling).is_whole());
  EXPECT_GE(analysis.apps.at(0).incidents.size(), 2U);
}

// The phone's clock is the test's, so that the pause takes no time.
TEST(RecordCauses, NeverBlockTheServiceWhileTheHostIsPaused) {
  std::atomic<Nanos> skipped = 0;
  const Clock clock = [&] { return steady_now() + skipped; };
  CausesRig rig("14", "jank_every = 1", clock);
  {
    const std::unique_ptr<devices::TraceSource> source = rig.stream(clock);
    Stretch stretch = source->next(0).value();
    const std::size_t running = rig.sim().jobs().size();
    // The phone stops its own trace, and the pause goes on beyond that.
    skipped += devices::android::kLongestBacklog + 2 * kSecond;
    ASSERT_TRUE(soon([&] { return rig.sim().jobs().size() < running; }));
    skipped += 20 * kSecond;
    while (!stretch.is_last) stretch = source->next(stretch.whole.end).value();
    const Nanos lost_from = stretch.whole.end + stretch.offset;
    EXPECT_GT(stretch.whole.end - sim::android::kBoottimeAtStart, 10 * kSecond) << "the backlog is not lost";
    EXPECT_EQ(rig.sim().properties()["init.svc.traced"], "running");
    stretch = source->next(0).value();
    EXPECT_GT(stretch.whole.start + stretch.offset - lost_from, 5 * kSecond);
  }
  EXPECT_TRUE(rig.is_clean());
}

TEST(RecordCauses, WouldKillTheServiceWithAPlainPipe) {
  std::atomic<Nanos> skipped = 0;
  CausesRig rig("14", "smooth", [&] { return steady_now() + skipped; });
  const std::string config = config::causes_config(kApp, config::android_version(14));
  const auto is_killed = [&] { return rig.sim().properties()["init.svc.traced"] == "stopped"; };
  // The phone's clock races ahead, so on a busy computer a short pause may be over before the pipe is full.
  for (int pause = 50; pause < 2000 && !is_killed(); pause *= 2) {
    const devices::android::Process unread = rig.phone().start(
        fmt::format("{{ echo '{}' | perfetto --txt -c - -o - & sleep {}; kill $!; }} | sleep {}", config,
                    pause + 10, pause));
    const Nanos end = skipped + 2 * kSecond * pause;
    soon([&] { return (skipped += kSecond) > end || is_killed(); });
  }
  EXPECT_TRUE(is_killed());
}

TEST(RecordCauses, StateTheGapOfAnUnplugAndGoOn) {
  CausesRig rig("13", "jank_every = 0.7");
  const phones::AndroidPhones platform(rig.options());
  recorder::Options options = {.path = rig.file, .live = {.app_id = kApp}};
  options.live.causes = true;
  options.duration = 120 * kSecond;
  recorder::Recorder recorder(platform, rig.serial(), options);
  bool was_unplugged = false;
  Nanos untraced = 0;
  recorder::Listener listener;
  listener.tick = [&](const Tick&) {
    if (rig.sim().jobs().empty()) rig.sim().set_unplugged(false);
  };
  listener.causes = [&](const recorder::CauseNews& news) {
    if (!std::exchange(was_unplugged, true)) rig.sim().set_unplugged(true);
    untraced = news.ranking.untraced;
    if (untraced > 0 && !news.incidents.empty()) recorder.complete();
  };
  EXPECT_THAT(recorder.run(listener).failures, testing::IsEmpty());
  EXPECT_GT(untraced, 0);
  const Health health = analyze(open_run(rig.file, 1), {}).health;
  EXPECT_GE(health.coverage.at(Source::kScheduling).unseen_length(), untraced);
  EXPECT_THAT(health.problems, Contains(testing::Field(&Problem::kind, "trace-lost")));
}

TEST(FlightAtItsCap, KeepsTheWorstInARecording) {
  CausesRig rig(
      "15",
      "jank_every = 2\njank_ms = 120\n[[step]]\nat = 5\njank_ms = 400\n[[step]]\nat = 7\njank_ms = 150");
  const Finished recorded = rig.run({"record", "--app", kApp, "--trigger-on", "100ms", "--max-traces", "1",
                                     "--duration", "9s", "-o", rig.file, "--json", "-"});
  EXPECT_EQ(recorded.exit_code, 0) << recorded.err;
  const RawValue flight = parse_json(recorded.out).value()["runs"].at(0)["flight"];
  EXPECT_GE(flight["missed"].integer(), 1);
  const Analysis analysis = analyze(open_run(rig.file, 1), {});
  ASSERT_EQ(analysis.recording->traces.size(), 1U);
  // Its trigger may be the milder jank before, if that trace lasted long enough to hold both.
  EXPECT_THAT(analysis.recording->traces[0].incidents,
              Contains(testing::Field(&Incident::lost, testing::Gt(300 * kMillisecond))));
  for (const Incident& incident : analysis.apps.at(0).incidents) EXPECT_GE(incident.span.start, 0);
  EXPECT_EQ(rig.run({"replay", rig.file}).exit_code, 0);
  EXPECT_TRUE(rig.is_clean());
}

}  // namespace
}  // namespace frameowl::test
