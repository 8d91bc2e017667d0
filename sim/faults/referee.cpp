#include "sim/faults/referee.h"

#include <fmt/core.h>

#include <filesystem>

#include "app/gates/load_runs.h"
#include "app/record/session.h"
#include "gate/budget/budget.h"
#include "gate/compare/compare_runs.h"

namespace frameowl::faults {
namespace {

using compare::Limit;
using compare::Status;

constexpr Nanos kHostClock = 1000 * kSecond;
constexpr Nanos kStep = 100 * kMillisecond;

Nanos first_of(const Script& script, Fault::Kind kind) {
  Nanos time = kLength;
  for (const Fault& fault : script.faults)
    time = fault.kind == kind ? std::min(time, fault.span.start) : time;
  return time;
}

RecordingInfo info_of(const Script& script) {
  const std::string platform = script.phone == Script::Phone::kIphone ? "ios" : "android";
  RecordingInfo info = {
      .subject = {.platform = platform, .model = "scripted", .simulated = true, .app_id = kApp},
      .plan = metrics::make_plan(platform, kApp, {"*.frame.fps", "*.frame.jank", "*.app.cpu.usage"})};
  info.plan.start = kHostClock;
  return info;
}

// The loosest limits that the truth breaks by more than rounding, or with `broken` false, tight ones that it
// keeps. A jank's frame time is up to a frame longer on each side than the time without frames.
std::vector<Limit> limits_near(const Truth& truth, bool broken) {
  const double frame_ms = to_ms(2 * kRefreshPeriod);
  if (!broken) {
    return {{"jank", Limit::Kind::kMax, truth.janks},
            {"frame_time_max_ms", Limit::Kind::kMax, truth.longest_ms + 2 * frame_ms},
            {"fps", Limit::Kind::kMin, truth.fps - 2}};
  }
  std::vector<Limit> limits = {{"fps", Limit::Kind::kMin, truth.fps + 2}};
  if (truth.janks == 0) return limits;
  limits.push_back({"jank", Limit::Kind::kMax, truth.janks - 1});
  limits.push_back({"frame_time_max_ms", Limit::Kind::kMax, std::min(truth.longest_ms - frame_ms, 1000.0)});
  return limits;
}

}  // namespace

void record(const Script& script, const std::string& path) {
  const Nanos end = first_of(script, Fault::Kind::kCancel);
  const Nanos killed = first_of(script, Fault::Kind::kKill);
  const std::vector<RawEvent> events = script.phone == Script::Phone::kIphone
                                           ? iphone_events(script, kHostClock, end)
                                           : android_events_of(script, kHostClock, end);
  const std::string live = path + ".live";
  recorder::Session session(live, info_of(script), true, kLength);
  auto next = events.begin();
  const auto feed_until = [&](Nanos time) {
    for (; next != events.end() && next->arrival - kHostClock <= time; ++next) session.feed(*next);
  };
  for (Nanos now = 0; now < std::min(end, killed); now += kStep) {
    const Fault* const fault = fault_at(script, now);
    if (fault != nullptr && fault->kind == Fault::Kind::kPause) continue;
    feed_until(now);
    session.advance(now);
  }
  if (killed >= end) {
    feed_until(end);
    session.stop(end);
    feed_until(kMaxTime);
    session.finish();
  }
  // As it is now, since a killed recorder closes nothing.
  std::filesystem::copy_file(live, path, std::filesystem::copy_options::overwrite_existing);
  const auto size = static_cast<double>(std::filesystem::file_size(path));
  std::filesystem::resize_file(path, static_cast<std::uintmax_t>(script.kept * size));
}

std::vector<compare::Trial> Referee::trials_of(const Script& script) const {
  record(script, path_);
  try {
    return compare::load_runs({{path_}}, 1);
  } catch (const Error&) {
    return {};
  }
}

const compare::Trial& Referee::smooth_run(Script::Phone phone) {
  if (!smooth_.contains(phone)) smooth_[phone] = trials_of({.phone = phone}).at(0);
  return smooth_[phone];
}

void Referee::judge(std::uint64_t seed) {
  const Script script = draw_script(seed);
  const Truth truth = truth_of(script);
  const auto wrong = [&](const std::string& what) {
    score_.wrong.push_back(fmt::format("seed {}: {}: {}", seed, what, script.text()));
  };
  ++score_.runs;
  const std::vector<compare::Trial> trials = trials_of(script);
  if (trials.empty()) {
    if (script.kept == 1) wrong("the file is refused");
    return;
  }
  const compare::Trials run = {trials.data()};

  for (const Limit& limit : limits_near(truth, true)) {
    ++score_.broken_limits;
    if (compare::check_budget({{limit}}, run, {}).status == Status::kPass)
      wrong(fmt::format("{} {} = {:.1f} passes", limit.kind_name(), limit.name, limit.amount));
  }
  if (truth.janks >= 4 || !script.freeze.empty() || script.pace > 1) {
    ++score_.worse_runs;
    const compare::Outcome outcome = compare::compare_runs({&smooth_run(script.phone)}, run).outcome;
    if (outcome == compare::Outcome::kBetter || outcome == compare::Outcome::kSame)
      wrong(fmt::format("it compares as {}", name_of(outcome)));
  }

  const compare::CheckResult kept = compare::check_budget({limits_near(truth, false)}, run, {});
  if (script.has_faults()) {
    score_.passed_despite_faults += kept.status == Status::kPass ? 1 : 0;
    return;
  }
  ++score_.without_faults;
  score_.still_without_faults += script.rest.empty() ? 0 : 1;
  if (!trials.front().problems.empty()) wrong("it is partial, as " + trials.front().problems.front().kind);
  for (const compare::LimitResult& result : kept.limits) {
    if (result.status != Status::kPass)
      wrong(fmt::format("{} does not pass ({})", result.limit.name, result.reason));
  }
}

}  // namespace frameowl::faults
