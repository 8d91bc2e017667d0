#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "app/lab/ledger.h"
#include "app/lab/round_checks.h"
#include "app/lab/verdict.h"
#include "catalog/metrics.h"
#include "devices/wire/sha256.h"
#include "fixture/logic/recipe.h"
#include "os/process_list.h"
#include "tests/support/files.h"

namespace frameowl::lab {
namespace {

std::string reason_of(const std::function<void()>& check) {
  try {
    check();
    return "none";
  } catch (const Failed& failed) {
    return failed.failure.reason;
  }
}

TEST(LabPlan, ReadsAFileAsWindowsSavesIt) {
  const test::TempDir folder;
  const LabPlan plan = read_plan(folder.write(
      "plan.toml",
      "\xEF\xBB\xBF[rounds]\r\ncount = 6.0\r\n\r\n[trace]\r\ntemplate = 'D'\r\ntemplate_sha256 = 'AB'\r\n"));
  EXPECT_THAT(changes_from_defaults(plan), testing::ElementsAre("rounds.count = 6"));
  EXPECT_EQ(plan.template_path, folder.path("D"));
  EXPECT_EQ(plan.template_sha256, "ab");
}

TEST(LabPlan, NamesWhatIsWrong) {
  const std::pair<std::string, const char*> cases[] = {
      {"[rounds]\nsecond = 3", "line 2: [rounds] has no key second"},
      {"seconds = 3", "belongs under a heading"},
      {"[rounds]\ncount = 2.5", "whole number from 1 to 15"},
      {"[trace]\nseconds = nan", "number from 1 to 900"},
      {"[trace]\nseconds = true", "number from 1 to 900"},
      {"[rounds]\nseconds = 100", "do not fit"},
      {"[[candidate]]\nmetric = 'm'\nname = 'n'\nscope = 'app'\nnote = 'x'", "needs known_window"},
      {std::string(300, '.'), "200 dots"}};
  for (const auto& each : cases) {
    EXPECT_THAT([&] { parse_plan(each.first, "the plan"); },
                testing::ThrowsMessage<Error>(testing::HasSubstr(each.second)));
  }
}

RC_GTEST_PROP(LabPlan, MeansTheSameOnceWritten, (std::uint16_t thousandths)) {
  const std::string note =
      *rc::gen::nonEmpty(rc::gen::container<std::string>(rc::gen::inRange<char>(1, 127)));
  const LabPlan plan{.cpu_points = thousandths / 1000.0,
                     .candidates = {{"m", "n", "app", true, false, true, note}}};
  const LabPlan read = parse_plan(to_toml(plan), "the plan");
  RC_ASSERT(read.cpu_points == plan.cpu_points);
  RC_ASSERT(read.candidates.at(0).note == note);
  RC_ASSERT(to_toml(read) == to_toml(plan));
}

TEST(Pairing, HoldsEveryFrameToTheLimit) {
  xctrace::Export trace{.time_bases = {{24'000'000, 125, 3}}};
  std::vector<Nanos> presented;
  for (Nanos time = 0; time < 40 * kSecond; time += 20 * kMillisecond) {
    trace.surfaces.push_back({{time, time + 20 * kMillisecond}, "Built-In"});
    if (time >= 2 * kSecond && time <= 37 * kSecond) presented.push_back(kSecond + time);
  }
  using Times = std::vector<Nanos>;
  const auto reason_with = [&](const std::function<void(xctrace::Export&, Times&)>& change) {
    xctrace::Export display = trace;
    Times app = presented;
    change(display, app);
    return reason_of([&] { pair_frames(display, app, {}); });
  };
  EXPECT_EQ(pair_frames(trace, presented, {}).display, presented);
  for (const std::size_t index : {std::size_t{0}, std::size_t{900}, presented.size() - 1}) {
    for (const Nanos sign : {1, -1}) {
      EXPECT_EQ(reason_with([&](auto&, Times& app) { app[index] += sign * 100'000; }), "none");
      EXPECT_EQ(reason_with([&](auto&, Times& app) { app[index] += sign * 100'001; }), "frame-off");
    }
  }
  EXPECT_EQ(reason_with([](auto& display, Times&) { display.time_bases[0].epoch_ticks += 3000; }),
            "frame-off");
  EXPECT_EQ(reason_with([](auto&, Times& app) { app.erase(app.begin() + 9); }), "frames-not-one-to-one");
  EXPECT_EQ(
      reason_with([](auto& display, Times&) { display.surfaces.erase(display.surfaces.begin() + 900); }),
      "display-not-continuous");
  EXPECT_EQ(reason_with([](auto& display, Times&) { display.surfaces.resize(1500); }), "too-little-overlap");
  EXPECT_EQ(reason_with([](auto& display, Times&) { display.time_bases.clear(); }), "no-clock");
  EXPECT_EQ(reason_with([](auto& display, Times&) { display.time_bases.push_back({1, 125, 3}); }),
            "no-clock");
  EXPECT_EQ(reason_with([](auto& display, Times&) { display.surfaces.clear(); }), "no-frames");
}

Round round_of(const std::vector<double>& step_values, double noise = 0) {
  Round round{.duration = 140 * kSecond};
  for (Nanos step = 0; step < 5; ++step)
    round.steps.push_back({static_cast<int>(step % 4), {step * 28 * kSecond, (step + 1) * 28 * kSecond}});
  for (Nanos second = 1; second <= 140; ++second)
    round.points.push_back(
        {second * kSecond, step_values[(second - 1) / 28] + (second % 2 == 0 ? noise : -noise)});
  for (Nanos half = 0; half < 280; ++half) round.gauge_arrivals.push_back(half * kSecond / 2);
  return round;
}

TEST(RoundChecks, CountsMissingSamplesAgainstTheWhole120) {
  const auto reason_without = [](const std::vector<int>& seconds, std::string_view why) {
    Round round = round_of({1, 2, 3, 4, 1});
    for (const int second : seconds) round.points[second - 1].value = Measured::missing(why);
    return reason_of([&] {
      check_coverage(round, {});
      check_soundness(round);
    });
  };
  EXPECT_EQ(reason_without({50, 121}, "stale"), "none");
  EXPECT_EQ(reason_without({50, 120}, "stale"), "too-few-samples");
  EXPECT_EQ(reason_without({1, 2}, "stale"), "too-few-samples");
  EXPECT_EQ(reason_without({1, 2, 3, 50}, "warmup"), "none");
  EXPECT_EQ(reason_without({1, 2, 3, 4, 5}, "warmup"), "too-few-samples");
  EXPECT_EQ(reason_without({130, 131}, "stale"), "sample-gap");
  EXPECT_EQ(reason_without({50}, "out-of-range"), "source-anomaly");
}

TEST(RoundChecks, WantsAQuickAndSteadyGauge) {
  Round round = round_of({1, 2, 3, 4, 1});
  const auto reason = [&] { return reason_of([&] { check_gauge_source(round, {}); }); };
  round.gauge_arrivals.erase(round.gauge_arrivals.begin() + 9);
  EXPECT_EQ(reason(), "none");
  ++round.gauge_arrivals[9];
  EXPECT_EQ(reason(), "source-gap");
  std::erase_if(round.gauge_arrivals, [](Nanos time) { return time % kSecond != 0; });
  EXPECT_EQ(reason(), "source-too-slow");
}

TEST(RoundChecks, WantsValuesThatFollowTheLoad) {
  const auto reason = [](const Round& round, const char* direction) {
    return reason_of([&] { check_response(round, direction, {}); });
  };
  EXPECT_EQ(reason(round_of({5, 20, 40, 60, 6}, 3), "up"), "none");
  EXPECT_EQ(reason(round_of({0, 0, 0, 4, 0}), "up"), "none");
  EXPECT_EQ(reason(round_of({60, 52, 40, 28, 60}), "down"), "none");
  EXPECT_EQ(reason(round_of({7, 7, 7, 7, 7}), ""), "none");
  EXPECT_EQ(reason(round_of({0, 0, 0, 0, 0}), ""), "no-positive-values");
  for (const Round& wrong :
       {round_of({60, 52, 40, 28, 60}), round_of({7, 7, 7, 7, 7}), round_of({5, 20, 40, 60, 60}),
        round_of({5, 50, 20, 60, 5}), round_of({50, 51, 52, 53, 50}, 10)}) {
    EXPECT_EQ(reason(wrong, "up"), "metric-wrong");
  }
  Round scaled = round_of({5, 20, 40, 60, 5});
  for (Round::Point& point : scaled.points) point.truth = *point.value * 1.1;
  EXPECT_EQ(reason(scaled, "up"), "metric-wrong");
}

TEST(HostProcesses, SumsATreeAndSeesThisProcess) {
  EXPECT_EQ(tree_rss_bytes({{4, 3, 100}, {3, 2, 10}, {2, 1, 1}, {5, 1, 1000}}, 2), 111 << 10);
  EXPECT_GT(tree_rss_bytes(host_processes(), getpid()), 1 << 20);
  EXPECT_EQ(devices::sha256("abc"), "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
}

TEST(Registry, NamesOnlyRecipesThatTheFixtureHas) {
  for (const metrics::Metric& metric : metrics::registry()) {
    if (metric.platform() != "ios") continue;
    EXPECT_EQ(fixture::load_of(metric.recipe, 1).has_value(),
              metric.direction == "up" || metric.direction == "down")
        << metric.id;
    EXPECT_EQ(metric.recipe.empty(), metric.direction.empty()) << metric.id;
  }
}

// The ledger takes a sealed verdict's word, so a real phone's can be made up for it.
class LedgerTest : public testing::Test {
 protected:
  std::string add(const char* kind, bool simulated, int rounds, std::vector<Candidate> candidates = {}) {
    const Evidence evidence(folder.path("attempts/" + std::to_string(++count)));
    evidence.save(kAttemptFile, RawValue::dictionary({{"kind", kind},
                                                      {"started_unix_ms", count},
                                                      {"simulated", simulated},
                                                      {"metrics", RawValue::dictionary({{id, formula}})}}));
    evidence.save_bytes(kPlanFile, to_toml({.candidates = std::move(candidates)}));
    Verdict verdict{.rounds_passed = rounds};
    if (rounds > 0 && rounds < 5) verdict.failure = {"sample-gap", "", true};
    evidence.save(kVerdictFile, to_value(verdict));
    evidence.seal();
    return evidence.folder();
  }
  Ledger ledger() const { return read_ledger(folder.path("")); }
  LedgerRow row() const {
    const Ledger read = ledger();
    return *std::ranges::find(read.metrics, id, &LedgerRow::id);
  }
  Candidate candidate(const char* scope, bool independent) const {
    return {id, "n", scope, true, true, independent, "x"};
  }

  test::TempDir folder;
  int count = 0;
  std::string id = "ios.foreground.gpu.device_utilization";
  std::string formula{metrics::find_metric(id)->formula};
};

TEST_F(LedgerTest, CountsOnlyWholeAttemptsOfARealPhone) {
  EXPECT_EQ(row().evidence(), "software-tests");
  add(kRounds, /*simulated=*/true, 5, {candidate("app", true)});
  add(kRounds, false, 3);
  add(kRounds, false, 2);
  EXPECT_EQ(row().real.rounds, 3);
  EXPECT_FALSE(row().real.no_reference_confirmed);
  const std::string passed = add(kRounds, false, 5);
  EXPECT_EQ(row().real.status(), "OPEN");
  EXPECT_EQ(ledger().accepted(&LedgerRow::real), 0);

  add(kRounds, false, 1, {candidate("app", true), candidate("foreground-device", true)});
  EXPECT_EQ(row().real.status(), "OPEN");
  add(kRounds, false, 1, {candidate("app", true), candidate("foreground-device", false)});
  EXPECT_EQ(row().real.status(), "NO_REFERENCE_ACCEPTED_OWNER_POLICY");
  EXPECT_EQ(ledger().accepted(&LedgerRow::real), 1);
  Evidence(passed).save_bytes("note", "");
  EXPECT_EQ(row().real.rounds, 3);
}

TEST_F(LedgerTest, AFrameMetricNeedsItsReferenceAndTodaysFormula) {
  id = "ios.frame.pacing_jitter";
  formula = "frame-window.v0";
  add(kReference, false, 0);
  formula = metrics::find_metric(id)->formula;
  add(kReference, /*simulated=*/true, 0);
  add(kRounds, false, 5, {candidate("app", false)});
  EXPECT_EQ(row().real.status(), "OPEN");
  add(kReference, false, 0);
  EXPECT_EQ(row().real.status(), "QUALIFIED");
  EXPECT_EQ(row().evidence(), "real-phone");
}

}  // namespace
}  // namespace frameowl::lab
