#include <gmock/gmock.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <random>

#include "output/charts/frame_chart.h"
#include "output/charts/series_chart.h"

namespace frameowl::charts {
namespace {

using nlohmann::json;

constexpr std::uint8_t kStale = 2;
constexpr std::uint8_t kUnplugged = 3;

json parsed(const Json& text) { return json::parse(text.text()); }

Run flat_recording(std::size_t ticks, double value) {
  frameowl::Run recording;
  for (std::size_t i = 1; i <= ticks; ++i) recording.ticks.push_back(static_cast<Nanos>(i) * kSecond);
  recording.series.push_back({{"cpu", ""},
                              0,
                              std::vector(ticks, value),
                              std::vector<std::uint8_t>(ticks),
                              {"", "absent", "stale", "disconnected"}});
  return recording;
}

void remove_value(Series& series, std::size_t tick, std::uint8_t reason) {
  series.values[tick] = NAN;
  series.reasons[tick] = reason;
}

Run frames_of(const std::vector<Nanos>& frame_times) {
  frameowl::Run recording;
  recording.surfaces.emplace_back();
  Nanos time = 0;
  for (const Nanos frame_time : frame_times) {
    time += frame_time == 0 ? kSecond : frame_time;
    recording.surfaces[0].presents.push_back(
        {time, frame_time == 0 ? std::nullopt : std::optional(frame_time)});
  }
  return recording;
}

TEST(JsonText, KeepsEveryDigitAndEveryCharacter) {
  const std::string text = "=\"<b>\\\n\x01 帧";
  const Json object{
      {text, text}, {"number", 0.1 + 0.2}, {"nan", std::nan("")}, {"list", Json::array({1, true})}};
  EXPECT_EQ(parsed(object),
            (json{{text, text}, {"number", 0.1 + 0.2}, {"nan", nullptr}, {"list", {1, true}}}));
}

TEST(SeriesChart, ShowsZeroAsZeroAndAGapAsNullWithItsReason) {
  frameowl::Run recording = flat_recording(4, 0);
  remove_value(recording.series[0], 1, kStale);
  remove_value(recording.series[0], 2, kStale);
  json chart = parsed(series_json(recording, {0, 4 * kSecond}, 100));
  EXPECT_EQ(chart["t"], (json{1, 2, 3, 4}));
  EXPECT_EQ(chart["series"][0]["mean"], (json{0, nullptr, nullptr, 0}));
  EXPECT_EQ(chart["series"][0]["gaps"], json::parse(R"([{"from":1,"to":3,"ticks":2,"reason":"stale"}])"));
}

TEST(SeriesChart, KeepsOneSpikeAndOneMissingTickAmongEightHours) {
  frameowl::Run recording = flat_recording(28'800, 10);
  recording.series[0].values[12'345] = 99.5;
  recording.series[0].values[20'000] = 0.25;
  remove_value(recording.series[0], 777, kStale);
  remove_value(recording.series[0], 778, kUnplugged);
  json chart = parsed(series_json(recording, {0, 28'800 * kSecond}, 100));
  json& series = chart["series"][0];
  ASSERT_EQ(chart["t"].size(), 100);
  EXPECT_EQ(series["max"][12'345 / 288], 99.5);
  EXPECT_EQ(series["min"][20'000 / 288], 0.25);
  EXPECT_EQ(series["mean"][777 / 288], 10);
  EXPECT_EQ(series["gaps"], json::parse(R"([{"from":777,"to":778,"ticks":1,"reason":"stale"},
                                            {"from":778,"to":779,"ticks":1,"reason":"disconnected"}])"));
}

TEST(SeriesChart, JoinsGapsThatCannotBeToldApartAndStillCountsThem) {
  frameowl::Run recording = flat_recording(1000, 1);
  for (std::size_t tick = 0; tick < 1000; tick += 2) remove_value(recording.series[0], tick, kStale);
  EXPECT_EQ(parsed(series_json(recording, {0, 1000 * kSecond}, 10))["series"][0]["gaps"],
            json::parse(R"([{"from":0,"to":999,"ticks":500,"reason":"stale"}])"));
}

TEST(SeriesChart, SaysThatASeriesWasAbsentOutsideItsLife) {
  frameowl::Run recording = flat_recording(5, 1);
  recording.series.push_back({{"thread", "worker"}, 2, {7}, {0}});
  json series = parsed(series_json(recording, {0, 5 * kSecond}, 10, {"thread"}))["series"];
  ASSERT_EQ(series.size(), 1);
  EXPECT_EQ(series[0]["key"], "thread[worker]");
  EXPECT_EQ(series[0]["max"], (json{nullptr, nullptr, 7, nullptr, nullptr}));
  EXPECT_EQ(series[0]["gaps"], json::parse(R"([{"from":0,"to":2,"ticks":2,"reason":"absent"},
                                               {"from":3,"to":5,"ticks":2,"reason":"absent"}])"));
}

TEST(FrameChart, ClassesAFrameByThoseBeforeTheRangeButNotAcrossAPause) {
  const Nanos quick = 10 * kMillisecond;
  const frameowl::Run recording = frames_of({quick, quick, quick, 20 * quick, 0, 20 * quick});
  json chart = parsed(frames_json(recording, {10 * quick, 10 * kSecond}, 100));
  EXPECT_EQ(chart["exact"], true);
  EXPECT_EQ(chart["max_ms"], (json{200, 200}));
  EXPECT_EQ(chart["class"], (json{3, 0}));
}

TEST(FrameChart, HidesNoJankAtAnyWidth) {
  std::mt19937 random(1);
  std::vector<Nanos> times(5000);
  for (Nanos& time : times)
    time = static_cast<Nanos>(random() % 100 == 0 ? 90 + random() % 200 : 16) * kMillisecond;
  const frameowl::Run recording = frames_of(times);
  const Pacing pacing = measure_pacing(std::span(&times, 1));
  ASSERT_GT(*pacing.jank, 20);
  for (const std::size_t buckets : {1, 7, 300, 5000}) {
    json chart = parsed(frames_json(recording, {0, recording.surfaces[0].presents.back().time + 1}, buckets));
    const auto sum = [&](const char* name) {
      const std::vector<double> column = chart[name];
      return std::accumulate(column.begin(), column.end(), 0.0);
    };
    EXPECT_LE(chart["t"].size(), buckets);
    EXPECT_EQ(sum("count"), 5000);
    EXPECT_EQ(sum("janks"), *pacing.jank);
    EXPECT_EQ(std::ranges::max(chart["max_ms"].get<std::vector<double>>()), *pacing.frame_time_ms.max());
  }
}

}  // namespace
}  // namespace frameowl::charts
