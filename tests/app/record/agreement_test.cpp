#include <gmock/gmock.h>

#include <random>

#include "analysis/analyze.h"
#include "analysis/recording/range_summary.h"
#include "base/text.h"
#include "import/open_run.h"
#include "live/deriver.h"
#include "live/projector/projector.h"
#include "model/raw_json.h"
#include "output/charts/frame_chart.h"
#include "output/charts/recording_json.h"
#include "output/export/export.h"
#include "recording/writer.h"
#include "tests/support/files.h"

namespace frameowl {
namespace {

constexpr const char* kJanks = "ios.frame.jank";
constexpr const char* kFps = "ios.frame.fps";

double sum_of_janks(const Json& chart) {
  const RawValue parsed = *parse_json(chart.text());
  double sum = 0;
  for (const RawValue& count : parsed["janks"].items()) sum += *count.number();
  return sum;
}

// Frames with janks, pauses, losses and late deliveries, as the projector publishes them. Returns the janks
// that the live page is sent.
double record_at_random(unsigned seed, const std::string& path) {
  std::mt19937 random(seed);
  const auto up_to = [&](Nanos limit) { return static_cast<Nanos>(random() % 1000) * limit / 1000; };
  RecordingInfo info = {{.platform = "ios"}, metrics::make_plan("ios", "owl", {kFps, kJanks})};
  info.duration = 12 * kSecond + up_to(kSecond);
  metrics::Projector projector(info.plan);
  metrics::FrameTrack& track = projector.frames();
  recording::Writer writer(path, info, false);
  JankJudge live_page;
  double janks = 0;
  Nanos next = 0;
  track.watch(0);
  for (Nanos time = kTickPeriod; time <= info.duration + kTickPeriod; time += kTickPeriod) {
    const bool is_last = time > info.duration;
    const Nanos known = is_last ? info.duration : time - up_to(random() % 4 == 0 ? 3 * kSecond : kSecond / 2);
    for (; next <= known;
         next += random() % 25 == 0 ? 50 * kMillisecond + up_to(kSecond / 3) : kSecond / 60) {
      if (random() % 300 == 0) track.lose({next, next + up_to(kSecond)});
      if (random() % 300 == 0) track.end_segment(next);
      track.add(next, next);
    }
    track.complete_until(known);
    if (is_last) info.frames_known_until = track.known_until();
    const Tick tick = is_last ? projector.close(time) : projector.publish(time);
    janks += sum_of_janks(charts::frames_json(tick.frames, {0, time}, live_page));
    writer.add(tick);
  }
  writer.finish(info);
  return janks;
}

std::string exported(const std::string& path, std::string_view format) {
  std::string bytes;
  exports::format_named(format).write(recording::Reader(path),
                                      [&](std::string_view piece) { bytes += piece; });
  return bytes;
}

// The sums of a metric over the seconds that have it.
double sum_in_jsonl(const std::string& jsonl, std::string_view metric) {
  double sum = 0;
  for (const std::string_view line : lines_of(jsonl)) {
    const RawValue sample = *parse_json(line);
    if (sample["metric"].text() == metric) sum += sample["value"].number().value_or(0);
  }
  return sum;
}

double sum_in_csv(const std::string& csv, std::size_t column) {
  double sum = 0;
  for (std::string_view line : lines_of(csv)) {
    for (std::size_t skipped = 0; skipped < column; ++skipped) line.remove_prefix(line.find(',') + 1);
    sum += std::atof(std::string(line).c_str());  // NOLINT(bugprone-unchecked-string-to-number-conversion)
  }
  return sum;
}

TEST(Agreement, JanksAndFpsAreTheSameWhereverTheyAreShown) {
  int with_gaps = 0;
  for (unsigned seed = 0; seed < 40; ++seed) {
    SCOPED_TRACE(seed);
    const test::TempDir folder;
    const std::string path = folder.path("run.frameowl");
    const double live_janks = record_at_random(seed, path);
    const frameowl::Run run = open_run(path, 1);
    const Analysis analysis = analyze(run, {});
    const Pacing& pacing = analysis.apps.at(0).summary.pacing;
    with_gaps += analysis.health.complete ? 0 : 1;
    ASSERT_GT(*pacing.jank, 0);
    EXPECT_EQ(live_janks, *pacing.jank);
    EXPECT_EQ(sum_of_janks(charts::frames_json(run, charts::span_of(run), 50)), *pacing.jank);

    // The page, the report and the workbook take their numbers from such a summary.
    const RangeSummary page = summarize_range(run, charts::span_of(run));
    EXPECT_EQ(*page.frames.pacing.fps, *pacing.fps);
    EXPECT_EQ(*page.find(kFps)->value, *pacing.fps);
    EXPECT_EQ(*page.find(kJanks)->value, *pacing.jank);

    const std::string csv = exported(path, "csv");
    const std::string jsonl = exported(path, "jsonl");
    ASSERT_THAT(csv, testing::StartsWith(fmt::format("t,{},{},", kFps, kJanks)));
    EXPECT_EQ(sum_in_csv(csv, 2), *pacing.jank);
    EXPECT_EQ(sum_in_jsonl(jsonl, kJanks), *pacing.jank);
    // Each second's FPS is its count of the very frames that the analysis has.
    double frames = 0;
    for (const Nanos end : run.ticks) {
      const Interval second = {end - kTickPeriod, end};
      if (!run.saw(Source::kFrames, second)) continue;
      frames += static_cast<double>(std::ranges::count_if(
          analysis.apps[0].frames, [&](const Frame& frame) { return second.contains(*frame.present); }));
    }
    EXPECT_EQ(sum_in_csv(csv, 1), frames);
    EXPECT_EQ(sum_in_jsonl(jsonl, kFps), frames);
  }
  EXPECT_GT(with_gaps, 20);
}

}  // namespace
}  // namespace frameowl
