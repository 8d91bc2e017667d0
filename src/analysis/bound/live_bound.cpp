#include <algorithm>

#include "analysis/bound/bound_of.h"
#include "analysis/frames/engines_of.h"
#include "analysis/recording/columns.h"

namespace frameowl {
namespace {

constexpr std::size_t kSecondsSampled = 120;
constexpr std::size_t kFewestSeconds = 2;
constexpr std::size_t kStagesKept = 4;

// One in which the app drew nearly all the time.
struct DrawnSecond {
  std::size_t tick = 0;
  double frame_ms = 0;
};

std::vector<DrawnSecond> sample_seconds(const Run& run, Interval range) {
  const auto tick_from = [&](Nanos time) {
    return static_cast<std::size_t>(std::ranges::lower_bound(run.ticks, time) - run.ticks.begin());
  };
  // A second that began before the range has the load of another scene in it.
  const std::size_t first = tick_from(range.start + kTickPeriod);
  const std::size_t end = std::max(first, tick_from(range.end + 1));
  std::vector<DrawnSecond> seconds;
  for (std::size_t tick = first; tick < end; tick += 1 + (end - first) / kSecondsSampled) {
    Nanos drawing = 0;
    double frames = 0;
    for (const Present& frame : frames_in(run, {run.ticks[tick] - kTickPeriod, run.ticks[tick]})) {
      if (!has_frame_time(frame) || *frame.frame_time > kTickPeriod / 2) continue;
      drawing += *frame.frame_time;
      ++frames;
    }
    if (drawing >= kTickPeriod * 3 / 4) seconds.push_back({tick, to_ms(drawing) / frames});
  }
  return seconds;
}

// The median, in milliseconds a frame, of a load in percent.
Measured time_per_frame(const Series* series, const std::vector<DrawnSecond>& seconds) {
  if (series == nullptr) return Measured::missing("not-recorded");
  Measured why = Measured::missing("too-few-values");
  std::vector<double> times;
  for (const DrawnSecond& second : seconds) {
    const std::optional<Measured> load = series->at(second.tick);
    if (load && *load) times.push_back(**load / 100 * second.frame_ms);
    if (load && !*load) why = *load;
  }
  return times.size() < kFewestSeconds ? why : Distribution(std::move(times)).median();
}

std::vector<Bound::Stage> stages_by_load(const Run& run, const std::vector<DrawnSecond>& seconds,
                                         double interval) {
  using Stage = catalog::Engine::Stage;
  const catalog::Engine* const engine = engine_of_presents(run, run.surfaces[0]);
  const bool is_views = engine != nullptr && !engine->has_own_surface;
  std::vector<Bound::Stage> known;
  std::vector<Bound::Stage> others;
  for (const Series& series : run.series) {
    // One of another process has that process in its name.
    const std::string_view name = series.key.instance;
    const Measured work = thread_of(series).empty() ? Measured() : time_per_frame(&series, seconds);
    if (!work || *work < interval / 50) continue;
    Stage stage = engine != nullptr ? engine->stage_of(thread_of(series)) : Stage::kNone;
    if (name == "main" && engine != nullptr && engine->demand == Demand::kOnChange) stage = Stage::kLogic;
    if (name == "RenderThread" && is_views) stage = Stage::kRender;
    if (stage != Stage::kNone) known.push_back({name_of(stage), std::string(name), *work});
    // Threads of one name are added up, so more than one core's worth is a pool.
    if (stage == Stage::kNone && *work < 1.1 * interval)
      others.push_back({"worker", std::string(name), *work});
  }
  if (known.empty()) known = std::move(others);
  std::ranges::stable_sort(known, std::greater(), &Bound::Stage::work_ms);
  known.resize(std::min(known.size(), kStagesKept));
  return known;
}

}  // namespace

std::shared_ptr<const Bound> live_bound(const Run& run, Interval range, const Pace& pace) {
  const std::vector<DrawnSecond> seconds = sample_seconds(run, range);
  if (seconds.size() < kFewestSeconds || pace.kept == 0) return nullptr;
  FrameLoad load = {to_ms(pace.kept), to_ms(pace.period)};
  Bound bound = {.is_candidate = true,
                 .stages = stages_by_load(run, seconds, load.interval),
                 .no_stages = "no-thread-load"};
  bound.gpu_ms = time_per_frame(
      find_series(run, {"foreground.gpu.device_utilization", "device.gpu.utilization"}), seconds);
  load.gpu = bound.gpu_ms ? *bound.gpu_ms : 0;
  load.is_steady_and_seen = pace.is_steady && bound.gpu_ms;
  if (!bound.stages.empty()) {
    load.cpu = bound.stages[0].work_ms;
  } else if (const Measured all = time_per_frame(find_series(run, {"app.cpu.usage"}), seconds)) {
    // Under one core, no thread is saturated. From one and a half, one is likely to be unless the GPU is.
    load.is_steady_and_seen &= *all < 0.85 * load.interval;
    if (*all >= 1.5 * load.interval && bound.gpu_ms) load.cpu = 0.85 * load.interval;
  } else {
    load.is_steady_and_seen = false;
  }
  classify(load, bound);
  return std::make_shared<const Bound>(std::move(bound));
}

}  // namespace frameowl
