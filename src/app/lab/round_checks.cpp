#include "app/lab/round_checks.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/lab/fixture_checks.h"
#include "base/formulas/distribution.h"
#include "catalog/reasons.h"
#include "model/live/tick.h"

namespace frameowl::lab {
namespace {

// The rise from off to the top step must be this many standard errors. As shares of that rise: how far a step
// may go the wrong way, and how far the last step may lie from the first.
constexpr double kLeastRise = 4;
constexpr double kMostSetback = 0.1;
constexpr double kMostRemainder = 0.25;

Distribution values_in(const Round& round, const Round::Step& step, const LabPlan& plan,
                       Measured Round::Point::* which) {
  const Interval settled{step.span.start + from_seconds(plan.settle_seconds), step.span.end};
  std::vector<double> values;
  for (const Round::Point& point : round.points) {
    if (settled.contains(point.time) && point.*which) values.push_back(*(point.*which));
  }
  return Distribution(std::move(values));
}

double squared_error(const Distribution& values) {
  return std::pow(*values.standard_deviation(), 2) / static_cast<double>(values.size() - 1);
}

bool follows(const Round& round, const std::vector<Distribution>& values, double sign) {
  const auto change = [&](std::size_t from, std::size_t to) {
    return sign * (*values[to].mean() - *values[from].mean());
  };
  const std::size_t top =
      std::ranges::max_element(round.steps, {}, &Round::Step::level) - round.steps.begin();
  const double rise = change(0, top);
  // Rounding alone must not pass for a response.
  const double noise =
      std::sqrt(squared_error(values[0]) + squared_error(values[top])) + 1e-6 * std::abs(*values[0].mean());
  for (std::size_t i = 1; i <= top; ++i) {
    if (change(i - 1, i) < -kMostSetback * rise) return false;
  }
  return rise > kLeastRise * noise && std::abs(change(0, values.size() - 1)) <= kMostRemainder * rise;
}

void check_truth(const Round& round, const std::vector<double>& means, const LabPlan& plan) {
  if (std::ranges::none_of(round.points, [](const Round::Point& point) { return bool(point.truth); })) return;
  std::vector<double> truths;
  for (const Round::Step& step : round.steps) {
    const Measured truth = values_in(round, step, plan, &Round::Point::truth).mean();
    if (!truth) give_up("evidence-unreadable", say("presented.json has no frames in one of the steps"));
    truths.push_back(*truth);
  }
  const double allowed = std::ranges::max(truths) * plan.truth_percent / 100;
  for (std::size_t i = 0; i < means.size(); ++i) {
    if (std::abs(means[i] - truths[i]) <= allowed) continue;
    reject("metric-wrong",
           say("step {} reads {:.4g}, but the app's own frames give {:.4g}", i + 1, means[i], truths[i]));
  }
}

void check_overhead(const Attempt& attempt, const std::string& leg, std::vector<Figure>& figures) {
  const RawValue baseline = run_file(attempt, kBaselineLeg, "summary.json");
  const RawValue recorded = run_file(attempt, leg, "summary.json");
  const double cpu = real(recorded["cpu_percent"]) - real(baseline["cpu_percent"]);
  const double memory =
      (real(recorded["peak_footprint_bytes"]) - real(baseline["peak_footprint_bytes"])) / kMib;
  figures.push_back({leg + "overhead_cpu_points", cpu});
  figures.push_back({leg + "overhead_memory_mib", memory});
  if (std::abs(cpu) > attempt.plan.cpu_points || std::abs(memory) > attempt.plan.memory_mib) {
    reject("overhead", say("while recorded, the app used {:+.1f} points of CPU and {:+.1f} MiB "
                           "against the baseline",
                           cpu, memory));
  }
}

void check_new_process(const Attempt& attempt, int number) {
  const RawValue pid = attempt.evidence.json(round_leg(number) + "launch.json")["pid"];
  for (int earlier = 0; earlier < number; ++earlier) {
    if (attempt.evidence.json((earlier == 0 ? kBaselineLeg : round_leg(earlier)) + "launch.json")["pid"] ==
        pid)
      give_up("process-changed", say("the round did not get a new process"));
  }
}

}  // namespace

int check_coverage(const Round& round, const LabPlan& plan) {
  // A rate needs two readings, and frames come a tick late. Those first ticks are no samples yet.
  const auto first = std::ranges::find_if(round.points, [&](const Round::Point& point) {
    return point.value || point.value.reason() != metrics::reason::kWarmup ||
           point.time > from_seconds(plan.max_warmup_seconds);
  });
  const auto last = first + std::min<std::ptrdiff_t>(std::llround(plan.samples), round.points.end() - first);
  const auto is_valid = [](const Round::Point& point) { return bool(point.value); };
  const auto valid = static_cast<int>(std::count_if(first, last, is_valid));
  if (valid < plan.min_valid) {
    const auto missing = std::find_if_not(first, last, is_valid);
    reject("too-few-samples",
           say("{} of the first {} samples are valid, and {} must be ({})", valid, plan.samples,
               plan.min_valid, missing == last ? say("too few ticks") : Message(missing->value.reason())));
  }
  Nanos previous = first->time - kTickPeriod;
  for (auto point = first; point != round.points.end(); ++point) {
    if (point->value) previous = point->time;
    if (point->time + kTickPeriod - previous > from_seconds(plan.max_gap_seconds))
      reject("sample-gap", say("no sample came for more than {:g} s after {:g} s", plan.max_gap_seconds,
                               to_seconds(previous)));
  }
  return valid;
}

double check_gauge_source(const Round& round, const LabPlan& plan) {
  const std::vector<Nanos>& arrivals = round.gauge_arrivals;
  const Nanos span = arrivals.size() < 2 ? 0 : arrivals.back() - arrivals.front();
  const double rate = span > 0 ? static_cast<double>(arrivals.size() - 1) / to_seconds(span) : 0;
  if (span <= 0 || rate < plan.min_source_hz)
    reject("source-too-slow",
           say("the source sent {:.2f} samples a second, not {:g}", rate, plan.min_source_hz));
  for (std::size_t i = 0; i < arrivals.size(); ++i) {
    const Nanos gap = (i + 1 < arrivals.size() ? arrivals[i + 1] : round.duration) - arrivals[i];
    if (gap > from_seconds(plan.max_source_gap_seconds))
      reject("source-gap", say("the source was silent for {:.2f} s after {:.1f} s", to_seconds(gap),
                               to_seconds(arrivals[i])));
  }
  return rate;
}

void check_soundness(const Round& round) {
  namespace reason = metrics::reason;
  if (!round.anomalies.empty()) reject("source-anomaly", round.anomalies.front());
  for (const Round::Point& point : round.points) {
    const std::string_view why = point.value ? "" : point.value.reason();
    if (why == reason::kOutOfRange || why == reason::kNotANumber || why == reason::kUndecoded ||
        why == reason::kEventsLost || why == reason::kReset) {
      reject("source-anomaly", say("the sample at {:g} s is {}", to_seconds(point.time), why));
    }
  }
  if (!round.disagreements.empty())
    reject("outputs-disagree", say("the stored samples differ from {}", say_list(round.disagreements)));
}

std::vector<double> check_response(const Round& round, std::string_view direction, const LabPlan& plan) {
  std::vector<Distribution> values;
  std::vector<double> means;
  for (const Round::Step& step : round.steps) {
    values.push_back(values_in(round, step, plan, &Round::Point::value));
    if (values.back().size() < 2)
      give_up("too-little-overlap", say("the recording misses one of the load's steps"));
    means.push_back(*values.back().mean());
  }
  if (means.empty()) give_up("evidence-unreadable", say("the run has no steps"));
  check_truth(round, means, plan);
  const std::string told = fmt::format("{:.4g}", fmt::join(means, ", "));
  if (std::ranges::max(means) <= 0) reject("no-positive-values", say("the steps read {}", told));
  if (!direction.empty() && !follows(round, values, direction == "up" ? 1 : -1))
    reject("metric-wrong",
           direction == "up" ? say("the steps read {}, which does not go up with the load and back", told)
                             : say("the steps read {}, which does not go down with the load and back", told));
  return means;
}

void check_baseline(const Attempt& attempt) {
  check_guards(attempt, kBaselineLeg);
  check_handover(attempt, kBaselineLeg);
  check_run(attempt, kBaselineLeg);
}

void check_interval(const Attempt& attempt, int number) {
  const RawValue earlier =
      attempt.evidence.json((number == 1 ? kBaselineLeg : round_leg(number - 1)) + "after.json");
  const RawValue later = attempt.evidence.json(round_leg(number) + "before.json");
  check_old_files(earlier, later);
  const double on_host = to_seconds(whole(later["host_ns"]) - whole(earlier["host_ns"]));
  const double on_phone = (real(later["unix_ms"]) - real(earlier["unix_ms"])) / 1000;
  if (number > 1 && std::min(on_host, on_phone) < attempt.plan.apart_seconds) {
    give_up("rounds-too-close", say("{:.1f} s passed on this computer and {:.1f} s on the phone, not {:g}",
                                    on_host, on_phone, attempt.plan.apart_seconds));
  }
}

std::vector<Figure> check_round(const Attempt& attempt, int number) {
  const std::string leg = round_leg(number);
  const RawValue& metric = attempt.facts["metric"];
  check_guards(attempt, leg);
  check_interval(attempt, number);
  check_handover(attempt, leg);
  check_new_process(attempt, number);
  // A recorder that failed is the cause, and not the run that was then read too early.
  attempt.evidence.path(leg + kJsonlFile);
  check_run(attempt, leg);

  const Round round = read_round(attempt, leg);
  std::vector<Figure> figures;
  const auto add = [&](const std::string& name, double value) { figures.push_back({leg + name, value}); };
  add("valid_samples", check_coverage(round, attempt.plan));
  if (metric["gauge"].is_true()) add("source_hz", check_gauge_source(round, attempt.plan));
  check_soundness(round);
  int step = 0;
  for (const double mean : check_response(round, metric["direction"].text(), attempt.plan))
    add(fmt::format("step_{}_mean", ++step), mean);
  check_overhead(attempt, leg, figures);
  return figures;
}

void check_next_round(Attempt& attempt) {
  for (Figure& figure : check_round(attempt, attempt.rounds_passed + 1))
    attempt.figures.push_back(std::move(figure));
  ++attempt.rounds_passed;
}

}  // namespace frameowl::lab
