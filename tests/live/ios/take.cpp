#include "tests/live/ios/take.h"

#include <algorithm>
#include <set>
#include <sstream>

#include "app/record/replay.h"
#include "json/json.h"
#include "model/live/recorded_run.h"
#include "output/export/export.h"

namespace frameowl::metrics {
namespace {

std::vector<std::string> split(const std::string& text, char separator) {
  std::vector<std::string> parts;
  std::istringstream stream(text);
  for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
  return parts;
}

// The end of the second that it tells of.
Nanos second_of(const Tick& tick, const Sample& sample) {
  return tick.time - (is_lagged(sample.series.metric) ? kTickPeriod : 0);
}

// The second before the recording is not exported, and one that was missed gets what its frames show.
bool is_left_to_frames(const Tick& tick, const Sample& sample) {
  return second_of(tick, sample) == 0 || (is_lagged(sample.series.metric) && !sample.value);
}

void expect_jsonl_agrees(const std::string& jsonl, const std::vector<Tick>& ticks) {
  std::multiset<std::string> lines;
  for (const std::string& line : split(jsonl, '\n')) lines.insert(line.substr(0, line.find(R"(,"unit")")));
  for (const Tick& tick : ticks) {
    for (const Sample& sample : tick.samples) {
      if (is_left_to_frames(tick, sample)) continue;
      const std::string& instance = sample.series.instance;
      const std::string line =
          fmt::format(R"({{"t":{},"metric":"{}","instance":{},{})", to_seconds(second_of(tick, sample)),
                      sample.series.metric, instance.empty() ? "null" : Json(instance).text(),
                      sample.value ? fmt::format(R"("value":{},"reason":null)", *sample.value)
                                   : fmt::format(R"("value":null,"reason":"{}")", sample.value.reason()));
      ASSERT_EQ(lines.erase(line), 1) << line;
    }
  }
  for (const std::string& unpublished : lines) EXPECT_NE(unpublished.find(".frame."), std::string::npos);
}

void expect_csv_agrees(const std::string& csv, const std::vector<Tick>& ticks) {
  std::vector<std::vector<std::string>> cells;
  for (const std::string& line : split(csv, '\n')) cells.push_back(split(line, ','));
  const std::vector<std::string>& header = cells.at(0);
  for (std::size_t row = 0; row < ticks.size() && !ticks[row].closing; ++row) {
    for (const Sample& sample : ticks[row].samples) {
      const auto column = std::ranges::find(header, sample.series.text());
      if (column == header.end() && !sample.value) continue;
      const std::size_t second = second_of(ticks[row], sample) / kSecond;
      if (is_left_to_frames(ticks[row], sample)) continue;
      const std::string& cell = cells.at(second).at(column - header.begin());
      ASSERT_TRUE(sample.value ? std::stod(cell) == *sample.value : cell.empty())
          << sample.series.text() << cell;
    }
  }
}

}  // namespace

std::string Take::jsonl() const {
  std::string text;
  exports::write_jsonl(recording::Reader(path()), [&](std::string_view piece) { text += piece; });
  return text;
}

std::vector<Tick> Take::finish() {
  session.finish();
  const recording::Reader reader(path());
  std::vector<Tick> ticks;
  reader.for_each_tick([&](const Tick& tick) { ticks.push_back(tick); });
  std::string csv;
  exports::write_csv(reader, [&](std::string_view piece) { csv += piece; });
  expect_csv_agrees(csv, ticks);
  expect_jsonl_agrees(jsonl(), ticks);
  EXPECT_EQ(recorder::replay(path()).differences, 0);
  return ticks;
}

std::vector<std::string> mark_kinds(const std::vector<Tick>& ticks) {
  std::vector<std::string> kinds;
  for (const Tick& tick : ticks) {
    for (const Mark& mark : tick.marks) kinds.push_back(mark.kind);
  }
  return kinds;
}

}  // namespace frameowl::metrics
