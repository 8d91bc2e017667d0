#include "output/charts/series_chart.h"

#include <algorithm>
#include <cmath>

#include "json/values.h"
#include "model/live/recorded_run.h"

namespace frameowl::charts {
namespace {

constexpr std::uint8_t kAbsent = 1;

// Indices into Run::ticks, from `first` up to `end`.
struct Ticks {
  std::size_t first = 0;
  std::size_t end = 0;
};

class Gaps {
 public:
  // Those of one reason that are less than `reach` ticks apart are joined.
  Gaps(const Series& series, std::size_t reach)
      : series_(series), reach_(reach), latest_(series.reason_names.size(), SIZE_MAX) {}

  void add(Ticks ticks, std::uint8_t reason) {
    if (ticks.end <= ticks.first) return;
    std::size_t& latest = latest_[reason];
    if (latest == SIZE_MAX || ticks.first - gaps_[latest].ticks.end >= reach_) {
      latest = gaps_.size();
      gaps_.push_back({ticks, 0, reason});
    }
    gaps_[latest].ticks.end = ticks.end;
    gaps_[latest].count += ticks.end - ticks.first;
  }

  Json json(const std::vector<Nanos>& times) const {
    return Json::array_of(gaps_, [&](const Gap& gap) {
      return Json{{"from", to_seconds(times[gap.ticks.first] - kTickPeriod)},
                  {"to", to_seconds(times[gap.ticks.end - 1])},
                  {"ticks", gap.count},
                  {"reason", series_.reason_names[gap.reason]}};
    });
  }

 private:
  struct Gap {
    Ticks ticks;
    std::size_t count = 0;
    std::uint8_t reason = 0;
  };

  const Series& series_;
  std::size_t reach_;
  std::vector<Gap> gaps_;
  // For each reason, its last gap.
  std::vector<std::size_t> latest_;
};

struct Bucket {
  double min = INFINITY;
  double max = -INFINITY;
  double sum = 0;
  std::size_t count = 0;

  // No chart can show more digits than a float has.
  Json mean() const {
    if (count == 0) return {};
    return min == max ? Json(min) : Json(static_cast<float>(sum / static_cast<double>(count)));
  }
};

// A chart has each value at the tick that published it, as the live events do.
std::size_t first_published(const Series& series) {
  return series.first_tick + (is_lagged(series.key.metric) ? 1 : 0);
}

Ticks life_in(const Series& series, Ticks range) {
  const std::size_t first = first_published(series);
  return {std::max(range.first, first), std::min(range.end, first + series.values.size())};
}

Json reduce(const Series& series, const std::vector<Nanos>& times, Ticks range, std::size_t step) {
  const Ticks life = life_in(series, range);
  const std::size_t origin = first_published(series);
  std::vector<Bucket> buckets;
  Gaps gaps(series, step);
  gaps.add({range.first, life.first}, kAbsent);
  for (std::size_t first = range.first; first < range.end; first += step) {
    Bucket bucket;
    for (std::size_t tick = std::max(first, life.first); tick < std::min(first + step, life.end); ++tick) {
      if (const std::uint8_t reason = series.reasons[tick - origin]; reason != 0) {
        gaps.add({tick, tick + 1}, reason);
        continue;
      }
      const double value = series.values[tick - origin];
      bucket = {std::min(bucket.min, value), std::max(bucket.max, value), bucket.sum + value,
                bucket.count + 1};
    }
    buckets.push_back(bucket);
  }
  gaps.add({life.end, range.end}, kAbsent);
  Json json = key_json(series.key);
  json.set("min", Json::array_of(buckets, &Bucket::min)).set("max", Json::array_of(buckets, &Bucket::max));
  json.set("mean", Json::array_of(buckets, &Bucket::mean)).set("gaps", gaps.json(times));
  return json;
}

}  // namespace

Json key_json(const SeriesKey& key) {
  return {{"key", key.text()}, {"metric", key.metric}, {"instance", text_or_null(key.instance)}};
}

Json series_json(const Run& run, Interval range, std::size_t buckets,
                 const std::vector<std::string>& metrics) {
  const std::vector<Nanos>& times = run.ticks;
  const auto first_from = [&](Nanos time) -> std::size_t {
    return std::ranges::lower_bound(times, time) - times.begin();
  };
  const Ticks ticks{first_from(range.start), first_from(range.end + kTickPeriod)};
  const std::size_t step = std::max<std::size_t>(1, (ticks.end - ticks.first + buckets - 1) / buckets);

  Json starts = Json::array();
  for (std::size_t tick = ticks.first; tick < ticks.end; tick += step) starts.push(to_seconds(times[tick]));
  Json list = Json::array();
  for (const Series& series : run.series) {
    const bool wanted = metrics.empty() || std::ranges::count(metrics, series.key.metric) > 0;
    const Ticks life = life_in(series, ticks);
    if (wanted && life.first < life.end) list.push(reduce(series, times, ticks, step));
  }
  Json json{{"from", to_seconds(range.start)},
            {"to", to_seconds(range.end)},
            {"ticks_per_bucket", step},
            {"t", starts}};
  json.set("series", list);
  return json;
}

}  // namespace frameowl::charts
