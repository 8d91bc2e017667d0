#include "model/live/recorded_run.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/formulas/frame_metrics.h"
#include "base/text.h"
#include "catalog/metrics.h"
#include "catalog/reasons.h"
#include "model/live/observe_recording.h"
#include "model/presents.h"

namespace frameowl {
namespace {

void describe_subject(Recording& recording, Run& run) {
  const RecordingInfo& info = run.capture.live.emplace(std::move(recording.info));
  const Subject& subject = info.subject;
  run.capture.format = "recording";
  run.capture.simulated = subject.simulated;
  const bool has_both = !subject.model.empty() && !subject.os.empty();
  run.capture.fingerprint = subject.model + (has_both ? ", " : "") + subject.os;
  run.capture.tags = info.tags;
  run.capture.conditions = subject.conditions;
  if (!recording.path.empty()) run.capture.attachment_file = std::make_shared<std::string>(recording.path);
  run.processes.push_back(
      {.name = run.strings.intern(subject.app_id.empty() ? info.plan.app_id : subject.app_id)});
  run.surfaces.push_back(
      {.process = 0, .is_display = subject.platform == "ios", .presents = std::move(recording.frames)});
}

void take_data_from_marks(Run& run) {
  constexpr std::string_view kPriorities = "VDIWEF";
  constexpr std::int32_t kVerbose = 2;
  for (const Mark& mark : run.marks) {
    const std::string_view text = mark.text;
    if (const std::size_t sign = text.find('='); mark.kind == Mark::kReading && sign != kNotFound) {
      if (const std::optional<double> value = to_real(text.substr(sign + 1)))
        run.tallies.push_back({.process = 0, .name = std::string(text.substr(0, sign)), .values = {*value}});
    } else if (mark.kind == Mark::kLogLine && text.find(':', 2) != kNotFound) {
      const std::size_t tag_end = std::min(text.find(": ", 2), text.rfind(':'));
      const std::size_t priority = std::min(kPriorities.find(text[0]), kPriorities.size() - 1);
      run.log.push_back({.time = mark.time,
                         .priority = kVerbose + static_cast<std::int32_t>(priority),
                         .tag = run.strings.intern(text.substr(2, tag_end - 2)),
                         .text = run.strings.intern(text.substr(std::min(tag_end + 2, text.size())))});
    }
  }
  std::erase_if(run.marks, [](const Mark& mark) { return mark.is_data(); });
}

void take_back_lag(Series& series) {
  if (series.first_tick > 0) {
    --series.first_tick;
    return;
  }
  // It tells of the second before the recording.
  series.values.erase(series.values.begin());
  series.reasons.erase(series.reasons.begin());
}

// A rate is the change of a total, so it also measures the ticks before it that got no reading.
void stretch_rates(Series& series) {
  const metrics::Metric* const metric = metrics::find_metric(series.key.metric);
  if (metric == nullptr || metric->unit == "count" ||
      !(metric->formula.starts_with("counter-rate.") || metric->formula.starts_with("proc-stat.")))
    return;
  Nanos waited = 0;
  for (std::size_t place = 0; place < series.values.size(); ++place) {
    const std::string_view why = series.reason_names[series.reasons[place]];
    if (why.empty() && waited > 0) {
      series.lengths.resize(std::max(series.lengths.size(), place + 1));
      if (series.lengths[place] == 0) series.lengths[place] = waited + kTickPeriod;
    }
    waited =
        why == metrics::reason::kStale || why == metrics::reason::kNoNewSample ? waited + kTickPeriod : 0;
  }
}

void put_sample(Series& series, std::size_t place, const Measured& value) {
  auto& names = series.reason_names;
  std::size_t reason = value ? 0 : std::ranges::find(names, value.reason()) - names.begin();
  if (reason > std::numeric_limits<std::uint8_t>::max()) reason = 1;
  if (reason == names.size()) names.push_back(value.reason());
  series.values.resize(std::max(series.values.size(), place + 1));
  series.reasons.resize(series.values.size());
  series.values[place] = value ? *value : NAN;
  series.reasons[place] = static_cast<std::uint8_t>(reason);
}

FrameMetrics metrics_from_frames(const Run& run, Interval second) {
  const std::span<const Present> all = run.surfaces[0].presents;
  const std::span<const Present> frames = presents_in(all, second);
  FrameMetrics values = frame_metrics_of_second(frames.size(), meter_of(all, frames));
  if (run.saw(Source::kFrames, second)) return values;
  // A jank that was seen did happen, and so did its frame, but a part of a second gives no rate, and no 0.
  const Measured longest = values["time_max"];
  std::erase_if(values, [](const auto& named) {
    return !named.first.ends_with("jank") || !named.second || *named.second == 0;
  });
  if (!values.empty()) values["time_max"] = longest;
  return values;
}

// Frames that came after their second's tick, or in a second that no tick told of, count in that second, so
// that the seconds add up to the whole.
void complete_frame_series(Run& run, const std::vector<Series*>& lagged, const Series& watch) {
  const std::size_t published = watch.first_tick + watch.values.size();
  const bool has_ended = run.capture.live->state != RecordingInfo::State::kRunning;
  const bool counts_frames = watch.key.metric.ends_with(".fps");
  for (std::size_t tick = watch.first_tick; tick < published + (has_ended ? 2 : 0); ++tick) {
    if (tick > run.ticks.size() || run.ticks.empty()) break;
    const Nanos end = tick < run.ticks.size() ? run.ticks[tick] : run.ticks.back() + kTickPeriod;
    const Interval second = {end - kTickPeriod, end};
    if (const std::optional<Measured> told = watch.at(tick); tick < published && told && *told) {
      if (!counts_frames ||
          **told >= static_cast<double>(presents_in(run.surfaces[0].presents, second).size()))
        continue;
    }
    const FrameMetrics values = metrics_from_frames(run, second);
    if (values.empty() && tick != published) continue;
    if (tick == run.ticks.size()) run.ticks.push_back(end);
    for (Series* const series : lagged) {
      if (tick < series->first_tick || tick - series->first_tick > series->values.size()) continue;
      const std::string_view id = series->key.metric;
      const std::size_t place = tick - series->first_tick;
      if (const auto found = values.find(id.substr(id.rfind('.') + 1)); found != values.end()) {
        put_sample(*series, place, found->second);
      } else if (place == series->values.size()) {
        put_sample(*series, place, Measured::missing(metrics::reason::kRunEnded));
      }
    }
  }
}

}  // namespace

bool is_lagged(std::string_view metric) {
  if (metric.find(".frame.") == std::string_view::npos) return false;
  const metrics::Metric* const known = metrics::find_metric(metric);
  return known != nullptr &&
         (known->policy.starts_with("frame-lag.") || known->policy.starts_with("layer-presents."));
}

Run run_of(Recording recording) {
  Run run;
  run.span.end = std::max({recording.info.duration, recording.ticks.empty() ? 0 : recording.ticks.back(),
                           recording.frames.empty() ? 0 : recording.frames.back().time});
  describe_subject(recording, run);
  run.ticks = std::move(recording.ticks);
  run.series = std::move(recording.series);
  run.marks = std::move(recording.marks);
  take_data_from_marks(run);
  run.attachments = std::move(recording.attachments);
  for (const Mark& mark : run.marks) {
    if (mark.kind == "layer") run.strings.intern(mark.text);
  }

  std::vector<Series*> lagged;
  // Its reasons say when frames were watched.
  const Series* watch = nullptr;
  for (Series& series : run.series) {
    stretch_rates(series);
    if (series.values.empty() || !is_lagged(series.key.metric)) continue;
    take_back_lag(series);
    lagged.push_back(&series);
    // A second source of frames says nothing of the first.
    if (series.key.metric.starts_with("ios.foreground.")) continue;
    if (series.key.metric.ends_with(".fps") || (watch == nullptr && !series.key.metric.ends_with(".energy")))
      watch = &series;
  }
  observe_recording(run, watch, recording.damaged);
  if (watch != nullptr) complete_frame_series(run, lagged, *watch);
  return run;
}

}  // namespace frameowl
