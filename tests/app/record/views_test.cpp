#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "app/record/live_view.h"
#include "app/record/record_views.h"
#include "import/perfetto/reader.h"
#include "output/export/export.h"
#include "recording/writer.h"
#include "tests/support/files.h"

namespace frameowl::recorder {
namespace {

using testing::HasSubstr;

constexpr const char* kGauge = "ios.foreground.gpu.device_utilization";

class Exports : public testing::Test {
 protected:
  Exports() {
    const RecordingInfo info{.subject = {.simulated = true, .app_id = "owl"}, .duration = 3 * kSecond};
    recording::Writer writer(path, info, false);
    writer.add(
        Tick{kSecond, {{{kGauge}, 0.0, Receipt{"p.v1", "f.v2", "g#1", kSecond / 2, true}}}, {{5}, {21, 16}}});
    writer.add(Tick{2 * kSecond, {{{kGauge}, Measured::missing("stale")}, {{"t", "=a\"\xff"}, -0.1}}});
    writer.add(Tick{3 * kSecond, {{{kGauge}, 100.0 / 3}}});
    writer.add(Mark{1400 * kMillisecond, Mark::kScene, "=menu"});
    writer.finish(info);
  }

  std::string exported(std::string_view format) const {
    std::string bytes;
    exports::format_named(format).write(recording::Reader(path),
                                        [&](std::string_view piece) { bytes += piece; });
    return bytes;
  }

  test::TempDir folder;
  std::string path = folder.path("run.frameowl");
};

TEST_F(Exports, CsvKeepsZeroApartFromMissingAndTextFromFormulas) {
  EXPECT_EQ(exported("csv"),
            "t,ios.foreground.gpu.device_utilization,\"t[=a\"\"]\",scene,missing,simulated\n"
            "1,0,,,,1\n"
            "2,,-0.1,'=menu,stale: ios.foreground.gpu.device_utilization,1\n"
            "3,33.333333333333336,,'=menu,,1\n");
}

TEST_F(Exports, AMetricWithInstancesHasNoColumnOfItsOwn) {
  recording::Writer writer(path, {}, true);
  writer.add(Tick{kSecond, {{{"core"}, Measured::missing("warmup")}}});
  writer.add(Tick{2 * kSecond, {{{"core", "0"}, 5.0}}});
  writer.finish({});
  EXPECT_EQ(exported("csv"), "t,core[0],scene,missing,simulated\n1,,,warmup: core,0\n2,5,,,0\n");
}

// Frames of 10 ms until `end`, with one of 100 ms that ends 0.2 s into each second from the second on.
void write_janky_run(const std::string& path, Nanos end) {
  recording::Writer writer(path, {}, true);
  const auto tick = [](int second, double gauge, const Measured& fps, const Measured& jank) {
    return Tick{second * kSecond, {{{"ios.frame.fps"}, fps}, {{"ios.frame.jank"}, jank}, {{"gpu"}, gauge}}};
  };
  const Measured warmup = Measured::missing("warmup");
  writer.add(tick(1, 10, warmup, warmup));
  writer.add(tick(2, 20, 100.0, 0.0));
  writer.add(tick(3, 30, 91.0, 1.0));
  Tick closing{.time = 4 * kSecond, .frames = {{0}}, .closing = true};
  for (Nanos time = 0; time < end;) {
    const Nanos length = (time > kSecond && time % kSecond == 100 * kMillisecond ? 100 : 10) * kMillisecond;
    closing.frames.push_back({time += length, length});
  }
  writer.add(closing);
  writer.finish({.duration = end});
}

TEST_F(Exports, FrameMetricsStandInTheSecondThatTheyTellOfAndNoJankIsLost) {
  const std::string start =
      "t,ios.frame.fps,ios.frame.jank,gpu,scene,missing,simulated\n1,100,0,10,,,0\n2,91,1,20,,,0\n";
  write_janky_run(path, 3050 * kMillisecond);
  EXPECT_EQ(exported("csv"), start + "3,91,1,30,,,0\n");
  write_janky_run(path, 2900 * kMillisecond);
  EXPECT_EQ(exported("csv"), start + "3,,1,30,,run-ended: ios.frame.fps,0\n");
  write_janky_run(path, 3400 * kMillisecond);
  EXPECT_EQ(exported("csv"), start + "3,91,1,30,,,0\n4,,1,,,run-ended: ios.frame.fps,0\n");

  std::istringstream text(exported("jsonl"));
  std::string janks;
  for (std::string line; std::getline(text, line);) {
    const nlohmann::json sample = nlohmann::json::parse(line);
    if (sample["metric"] == "ios.frame.jank")
      janks += sample["t"].dump() + "=" + sample["value"].dump() + " ";
  }
  EXPECT_EQ(janks, "1=0 2=1 3=1 4=1 ");
}

TEST_F(Exports, JsonlGivesEachSampleWithItsReasonAndReceipt) {
  std::istringstream text(exported(".JSONL"));
  std::vector<nlohmann::json> lines;
  for (std::string line; std::getline(text, line);) lines.push_back(nlohmann::json::parse(line));
  ASSERT_EQ(lines.size(), 4U);
  EXPECT_EQ(lines[0], nlohmann::json::parse(R"({"t": 1, "metric": "ios.foreground.gpu.device_utilization",
    "instance": null, "value": 0, "reason": null, "unit": "%", "scope": "foreground-device", "simulated": true,
    "scene": null, "receipt": {"policy": "p.v1", "formula": "f.v2", "source_id": "g#1", "age_s": 0.5, "novel": true,
    "reason": null, "device_window": "unverified", "device_timestamp_unit": "unverified"}})"));
  EXPECT_EQ(lines[1]["value"], nullptr);
  EXPECT_EQ(lines[1]["reason"], "stale");
  EXPECT_EQ(lines[3]["value"], 100.0 / 3);
}

TEST_F(Exports, APerfettoTraceHasCountersFramesScenesAndGaps) {
  const std::string bytes = exported("perfetto");
  const frameowl::Run trace = perfetto::read_trace(*open_memory(bytes), {});
  EXPECT_TRUE(trace.capture.simulated);
  std::map<std::string, Interval> slices;
  for (const AsyncSlice& slice : trace.async_slices)
    slices[std::string(trace.strings[slice.name])] = {slice.start, slice.end};
  EXPECT_EQ(slices["Frame"], (Interval{5, 21}));
  EXPECT_EQ(slices["=menu"], (Interval{1400 * kMillisecond, 3 * kSecond}));
  EXPECT_EQ(slices["stale"], (Interval{kSecond, 2 * kSecond}));
  ASSERT_EQ(trace.counters.size(), 2U);
  EXPECT_EQ(trace.counters[0].samples.size() + trace.counters[1].samples.size(), 3U);
}

TEST(RecordViews, TheLastLineCanBePasted) {
  EXPECT_THAT(to_text(RecordedRun{.path = "runs/a.frameowl"}),
              HasSubstr("`frameowl analyze runs/a.frameowl`"));
  EXPECT_THAT(to_text(RecordedRun{.path = "a; b"}), HasSubstr("`frameowl analyze FILE`"));
}

TEST(LiveView, GivesFpsNoSecondUnit) {
  EXPECT_EQ(LiveView({.metrics = {"ios.frame.fps"}}, false).text(Tick{kSecond, {{{"ios.frame.fps"}, 60.0}}}),
            "0:01 | FPS 60\n");
}

TEST(LiveView, ShowsAMissingValueWithItsReasonAndRedrawsInPlace) {
  const Plan plan{.metrics = {kGauge}};
  EXPECT_THAT(LiveView(plan, false).text(Tick{61 * kSecond, {{{kGauge}, Measured::missing("stale")}}}),
              testing::MatchesRegex("1:01 \\| .* - \\(stale\\)\n"));
  LiveView panel(plan, true);
  EXPECT_THAT(panel.text(Tick{kSecond, {{{kGauge}, 0.0}}}), HasSubstr(" 0 %  ▁\n"));
  const std::string next = panel.text(Tick{2 * kSecond, {{{kGauge}, 50.0}}, {}, {{0, "crash", "\x1b[31m"}}});
  EXPECT_THAT(next, testing::StartsWith("\x1b[2F\x1b[J0:00  crash: ?[31m\n"));
  EXPECT_THAT(next, testing::EndsWith(" 50 %  ▁█\n"));
  EXPECT_THAT(panel.text(Tick{3 * kSecond, {{{kGauge}, Measured::missing("no-new-sample")}}}),
              HasSubstr(" 50 % (1 s ago) "));
  EXPECT_THAT(panel.text(Tick{4 * kSecond, {{{kGauge}, Measured::missing("no-new-sample"), Receipt()}}}),
              HasSubstr(" - (no-new-sample) "));
}

}  // namespace
}  // namespace frameowl::recorder
