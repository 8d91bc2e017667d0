#include <fmt/core.h>

#include "gate/compare/values.h"
#include "model/live/traced_time.h"

namespace frameowl::compare {
namespace {

using Events = std::vector<Event>;
using Causes = std::bitset<kMostCauses>;
using CulpritKey = std::pair<Cause, std::string>;

Causes set_of(const std::vector<Cause>& causes) {
  Causes set;
  for (const Cause cause : causes) set.set(static_cast<std::size_t>(cause));
  return set;
}

Causes checked_causes(const Run& run, const Analysis& analysis, const Trial& trial) {
  using enum Cause;
  const App& app = analysis.apps.front();
  const Causes recorded = set_of(all_causes()) & ~set_of(analysis.health.unchecked_causes);
  const bool has_threads = !run.threads.empty();
  const bool has_stages = std::ranges::count(app.frames, FrameSource::kFramestats, &Frame::source) > 0;
  const bool explains_frames = !app.frames.empty() && app.summary.late && (has_threads || has_stages);
  if (explains_frames || has_live_causes(run) || trial.value_of("hitches").value) return recorded;
  // Then only a stall can be an incident, and the main thread's stall is none of these.
  const Causes of_frames =
      set_of({kRenderWork, kShaderCompile, kTextureUpload, kBufferWait, kGpu, kCompositor});
  return has_threads && app.summary.stalls ? recorded & ~of_frames : Causes();
}

LostTime lost_time_of(const Events& events, double seconds) {
  LostTime lost = {0, noise_of_events(events, seconds), events.size()};
  for (const Event& event : events) lost.lost_ms += event.size;
  return lost;
}

Noise count_noise(Events events, double seconds) {
  for (Event& event : events) event.size = 1;
  return noise_of_count(events, seconds);
}

// Instruments' hitches and hangs, which are incidents too.
struct Delays {
  const char* count;
  const char* time;
  const char* rate;
  // The rate that 1 ms in each second makes.
  double rate_unit;
  double shortest_ms;
};
constexpr Delays kHitches = {"hitches", "hitch_time_ms", "hitch_time_ratio", 1, 1000.0 / 120};
constexpr Delays kHangs = {"hangs", "hang_time_ms", "hang_rate", 3.6, 250};

void add_noise(const Delays& delays, const Events& events, double seconds, Trial& trial) {
  if (!trial.value_of(delays.count).value) return;
  const Noise of_time = noise_of_events(events, seconds, delays.shortest_ms);
  trial.values[delays.count].noise = count_noise(events, seconds);
  trial.values[delays.time].noise = of_time;
  trial.values[delays.rate].noise = of_time.scaled(delays.rate_unit / seconds);
}

// Without slices, a thread that sleeps within a task looks like one that has none. So no stall was seen, but
// there may have been some.
void withhold_unseen_stalls(const Run& run, const App& app, Trial& trial) {
  const auto has_slices = [&](ProcessId process) {
    return std::ranges::any_of(run.processes[process].threads,
                               [&](ThreadId thread) { return !run.threads[thread].slices.empty(); });
  };
  if (run.capture.is_apple || app.processes.empty() || std::ranges::any_of(app.processes, has_slices)) return;
  for (auto& [id, value] : trial.values) {
    const bool rests_on_stalls =
        id == "stalls" || (app.frames.empty() && (id == "lost_ms" || id.starts_with("cause.")));
    if (rests_on_stalls && value.value && *value.value == 0)
      value = {Measured::missing("source-not-recorded")};
  }
}

// Late frames of a recording in which no cause was looked for, or found, could have had any.
double share_with_a_cause(const App& app) {
  Nanos all = 0;
  Nanos unexplained = 0;
  for (const CulpritTotal& total : app.culprits) {
    all += total.lost;
    unexplained += total.culprit.form == kUnexplainedForm ? total.lost : 0;
  }
  return unexplained == 0 ? 1 : 1 - to_ms(unexplained) / to_ms(all);
}

}  // namespace

void add_cause_values(const Run& run, const Analysis& analysis, Trial& trial) {
  const Interval window = analysis.window;
  const double seconds = to_seconds(window.length());
  trial.checked_causes = checked_causes(run, analysis, trial);
  std::map<CulpritKey, Events> by_culprit;
  std::map<CulpritKey, const Culprit*> culprits;
  std::map<Incident::Kind, Events> by_kind;
  Events all;
  for (const Incident& incident : analysis.apps.front().incidents) {
    const double position = to_seconds(incident.span.start - window.start) / seconds;
    std::map<CulpritKey, double> lost;
    for (const Share& share : incident.breakdown) {
      const CulpritKey key = {share.culprit.cause, share.culprit.id()};
      lost[{key.first, ""}] += to_ms(share.lost);
      lost[key] += to_ms(share.lost);
      culprits.emplace(key, &share.culprit);
      trial.checked_causes.set(static_cast<std::size_t>(key.first));
    }
    for (const auto& [key, ms] : lost) by_culprit[key].push_back({position, ms});
    all.push_back({position, to_ms(incident.lost)});
    by_kind[incident.kind].push_back(all.back());
  }
  for (const auto& [key, events] : by_culprit) trial.lost_times[key] = lost_time_of(events, seconds);
  for (const auto& [key, culprit] : culprits) trial.lost_times[key].culprit = culprit->text();

  const Value unchecked = {Measured::missing("source-not-recorded")};
  const double explained = share_with_a_cause(analysis.apps.front());
  for (const Cause cause : all_causes()) {
    const Events& events = by_culprit[{cause, ""}];
    const LostTime lost = lost_time_of(events, seconds);
    const bool checked = trial.checked_causes[static_cast<std::size_t>(cause)];
    const std::string name = fmt::format("cause.{}.", info_of(cause).id);
    trial.values[name + "lost_ms"] = checked ? Value{lost.lost_ms, lost.noise} : unchecked;
    trial.values[name + "incidents"] =
        checked ? Value{static_cast<double>(lost.incidents), count_noise(events, seconds)} : unchecked;
    if (cause != Cause::kUnknown)
      trial.values[name + "lost_ms"].coverage = trial.values[name + "incidents"].coverage = explained;
  }
  const LostTime total = lost_time_of(all, seconds);
  trial.values["lost_ms"] = trial.checked_causes.any() ? Value{total.lost_ms, total.noise} : unchecked;

  const Events& stalls = by_kind[Incident::Kind::kStall];
  if (trial.value_of("stalls").value) trial.values["stalls"].noise = count_noise(stalls, seconds);
  add_noise(kHitches, by_kind[Incident::Kind::kFrame], seconds, trial);
  add_noise(kHangs, stalls, seconds, trial);
  withhold_unseen_stalls(run, analysis.apps.front(), trial);
}

}  // namespace frameowl::compare
