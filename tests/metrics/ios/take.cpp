#include "tests/metrics/ios/take.h"

#include <algorithm>
#include <sstream>

#include "views/export/export.h"
#include "workflows/record/replay.h"

namespace frameowl::metrics {
namespace {

std::vector<std::string> split(const std::string& text, char separator) {
  std::vector<std::string> parts;
  std::istringstream stream(text);
  for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
  return parts;
}

void expect_jsonl_agrees(const std::string& jsonl, const std::vector<Tick>& ticks) {
  const std::vector<std::string> lines = split(jsonl, '\n');
  std::size_t next = 0;
  for (const Tick& tick : ticks) {
    for (const Sample& sample : tick.samples) {
      const std::string& line = lines.at(next++);
      const std::string fields = sample.value
                                     ? fmt::format(R"("value":{},"reason":null)", *sample.value)
                                     : fmt::format(R"("value":null,"reason":"{}")", sample.value.reason());
      ASSERT_TRUE(line.starts_with(
          fmt::format(R"({{"t":{},"metric":"{}")", to_seconds(tick.time), sample.series.metric)))
          << line;
      ASSERT_NE(line.find(fields), std::string::npos) << line;
    }
  }
  EXPECT_EQ(next, lines.size());
}

void expect_csv_agrees(const std::string& csv, const std::vector<Tick>& ticks) {
  const std::vector<std::string> rows = split(csv, '\n');
  const std::vector<std::string> header = split(rows.at(0), ',');
  for (std::size_t row = 0; row < ticks.size() && !ticks[row].closing; ++row) {
    const std::vector<std::string> cells = split(rows.at(row + 1), ',');
    for (const Sample& sample : ticks[row].samples) {
      const auto column = std::ranges::find(header, sample.series.text());
      if (column == header.end() && !sample.value) continue;
      const std::string& cell = cells.at(column - header.begin());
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
  EXPECT_EQ(record::replay(path()).differences, 0);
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
