#include "output/charts/frame_chart.h"

#include <algorithm>

#include "analysis/recording/columns.h"

namespace frameowl::charts {
namespace {

struct Row {
  Nanos longest_at = 0;
  Nanos longest = 0;
  Nanos shortest = kMaxTime;
  double total = 0;
  std::size_t count = 0;
  std::size_t janks = 0;
  JankClass worst = JankClass::kSmooth;

  void add(Nanos time, Nanos frame_time, JankClass found) {
    if (count++ == 0 || frame_time > longest) {
      longest = frame_time;
      longest_at = time;
    }
    shortest = std::min(shortest, frame_time);
    total += to_ms(frame_time);
    janks += found >= JankClass::kJank ? 1 : 0;
    worst = std::max(worst, found);
  }
};

// A width of 0 gives each frame a row.
Json rows_json(std::span<const Present> frames, Interval range, Nanos width, JankJudge& judge) {
  std::vector<Row> rows;
  Nanos row_end = range.start;
  for (const Present& frame : frames) {
    const JankClass found = judge.judge(frame.frame_time.get()).value_or(JankClass::kSmooth);
    if (!frame.frame_time) continue;
    if (width == 0 || frame.time >= row_end) {
      rows.emplace_back();
      if (width > 0) row_end = frame.time - (frame.time - range.start) % width + width;
    }
    rows.back().add(frame.time, *frame.frame_time, found);
  }
  const auto column = [&](const std::function<Json(const Row&)>& cell) { return Json::array_of(rows, cell); };
  return {{"from", to_seconds(range.start)},
          {"to", to_seconds(range.end)},
          {"exact", width == 0},
          {"t", column([](const Row& row) { return to_seconds(row.longest_at); })},
          {"max_ms", column([](const Row& row) { return to_ms(row.longest); })},
          {"min_ms", column([](const Row& row) { return to_ms(row.shortest); })},
          {"mean_ms", column([](const Row& row) { return static_cast<float>(row.total / row.count); })},
          {"count", column(&Row::count)},
          {"class", column([](const Row& row) { return static_cast<int>(row.worst); })},
          {"janks", column(&Row::janks)}};
}

}  // namespace

Json frames_json(const Run& run, Interval range, std::size_t buckets) {
  const std::span<const Present> frames = frames_in(run, range);
  JankJudge judge = judge_before(presents_of(run), frames);
  const Nanos width = frames.size() <= buckets ? 0 : range.length() / static_cast<Nanos>(buckets) + 1;
  return rows_json(frames, range, width, judge);
}

Json frames_json(std::span<const Present> frames, Interval range, JankJudge& judge) {
  return rows_json(frames, range, 0, judge);
}

}  // namespace frameowl::charts
