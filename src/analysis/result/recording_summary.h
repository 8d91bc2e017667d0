#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "analysis/result/app.h"
#include "base/message.h"
#include "model/live/tick.h"
#include "model/observed.h"

// Times count from the recording's start.
namespace frameowl {

// One series over a range of time.
struct SeriesSummary {
  struct Missing {
    std::string_view reason;
    std::size_t ticks = 0;
  };

  SeriesKey key;
  // The ticks of the range at which a value was due, and those of them that have one.
  std::size_t ticks = 0;
  std::size_t measured = 0;
  // Those at which none was due, since the value is read only every few seconds.
  std::size_t between_readings = 0;
  // The commonest reason comes first.
  std::vector<Missing> missing;
  // Its mean, sum or last value: whichever the registry names for the metric. A statistic of frames,
  // such as a P95, is worked out from the range's own frames.
  Measured value;
  // Of the measured values. Without any, each is missing for the commonest reason.
  Measured mean;
  Measured min;
  Measured median;
  Measured p95;
  Measured max;
  Measured first;
  Measured last;
  // A warm-up is not due, nor is time in which the app or the phone's state rules out a value.
  Coverage observed;

  // The share of the time that its readings cover, from 0 to 1.
  double coverage() const {
    return ticks == 0 ? 0
                      : static_cast<double>(measured + between_readings) /
                            static_cast<double>(ticks + between_readings);
  }
};

// A frame belongs to the range in which it was shown, and a tick to the one that has the middle of its
// second. So the counts of adjoining ranges add up.
struct RangeSummary {
  Interval span;
  std::size_t ticks = 0;
  FrameSummary frames;
  // Rates of janks, and statistics of the FPS series: jank_per_10min, fps_median and so on.
  std::vector<NamedValue> frame_values;
  // Those that existed in the range, in the recording's order.
  std::vector<SeriesSummary> series;

  // Null if the range has no such series.
  const SeriesSummary* find(std::string_view metric, std::string_view instance = {}) const;
};

// All its numbers under the names that an app has them: those of the frames, then SeriesSummary::value by
// metric id for each metric without instances.
std::vector<NamedValue> named_values(const RangeSummary& range);
// Those of them that FrameSummary does not have.
std::vector<NamedValue> more_values(const RangeSummary& range);

// From its mark to the next scene's. A name that is marked twice gives two.
struct SceneSummary {
  std::string name;
  RangeSummary summary;
};

// How the run changed as it went on.
struct Aging {
  struct Change {
    // "fps", "frame_time_p95_ms" or "jank_per_10min", or a metric's id for its mean.
    std::string name;
    Measured first;
    Measured last;
  };

  // The first and the last minutes. Both are empty, as is `changes`, for a run that is too short.
  Interval first;
  Interval last;
  std::vector<Change> changes;
  // Missing as "not-throttled" where the phone was watched and never did.
  Measured throttling_began_s;
  // What showed it; empty if nothing did.
  Message throttling_evidence;
  Measured battery_drain_percent_per_hour;
  Measured energy_mwh;
  // The trend of `memory_metric` within the longest life of the app's process.
  Measured memory_growth_mib_per_minute;
  std::string memory_metric;
};

// A frame of PerfDog's class Jank or BigJank.
struct Jank {
  // When it was shown.
  Nanos time = 0;
  Nanos frame_time = 0;
  bool big = false;
  // The attachments nearest to it, within a few seconds.
  std::optional<std::int64_t> screenshot;
  std::optional<std::int64_t> trace;
};

// Of the analyzed window. Phone, build and tags are in Capture::live.
struct RecordingSummary {
  RangeSummary whole;
  std::vector<SceneSummary> scenes;
  Aging aging;
  // Each in order of time.
  std::vector<Mark> marks;
  std::vector<AttachedTrace> traces;
  // The longest 100.
  std::vector<Jank> janks;
};

}  // namespace frameowl
