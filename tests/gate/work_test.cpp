// Verdicts and budgets on what an app did, with or without frames.
#include <gmock/gmock.h>

#include <set>

#include "analysis/result/time_use.h"
#include "gate/budget/trend.h"
#include "gate/compare/runs_of.h"
#include "tests/gate/pools.h"

namespace frameowl {
namespace {

using compare::Limit;
using compare::Outcome;
using compare::Status;
using compare::Trial;
using testing::ElementsAre;
using testing::Field;

struct Did {
  double cpu_ms = 2000;
  double threads = 20;
  double call_ms = 2;
  std::size_t calls = 40;
  std::string section = "load";
  double seconds = 10;
  std::string build;
  std::map<Source, Coverage> coverage;
  std::vector<Problem> problems;
};

Trial trial_of(const Did& did) {
  const auto use = std::make_shared<TimeUse>();
  use->cpu_ms = did.cpu_ms;
  use->active_threads = did.threads;
  Section& section = use->sections.emplace_back(Section{.name = did.section, .is_own = true});
  for (std::size_t call = 0; call < did.calls; ++call) {
    section.calls.push_back(static_cast<Nanos>(did.call_ms * (call % 2 == 0 ? 0.7 : 1.3) * kMillisecond));
    section.total += section.calls.back();
  }
  Run run;
  run.span = {0, static_cast<Nanos>(did.seconds * kSecond)};
  run.capture.tags = {{"build", did.build}};
  Analysis analysis = {run.span, {.problems = did.problems, .coverage = did.coverage}};
  analysis.apps.push_back({.name = "com.example.owl", .time_use = use});
  Trial trial = compare::runs_of(run, analysis, "run", false).at(0);
  std::erase_if(trial.values, [](const auto& named) { return !named.second.value; });
  return trial;
}

compare::Comparison compare_two(const Did& before, const Did& after) {
  return compare_all({trial_of(before)}, {trial_of(after)});
}

Trial with(std::map<std::string, compare::Value, std::less<>> values) {
  return {.seconds = 10, .values = std::move(values)};
}

Status status_of(const Limit& limit, const Trial& trial) {
  return compare::check_budget({{limit}}, {&trial}, {}).status;
}

TEST(Work, AChangeFarBeyondAnyNoiseDecidesWithOneRunASide) {
  for (const Did& fixed : {Did{.cpu_ms = 500}, Did{.threads = 4}, Did{.call_ms = 0.5}, Did{.calls = 4}}) {
    EXPECT_EQ(compare_two({}, fixed).outcome, Outcome::kBetter);
    EXPECT_EQ(compare_two(fixed, {}).outcome, Outcome::kWorse);
  }
  EXPECT_EQ(compare_two({}, {.cpu_ms = 1400, .call_ms = 1.4}).outcome, Outcome::kInconclusive);
}

TEST(Work, AStartUpStatesTheNoiseThatItAssumed) {
  const auto startup = [](double ms) { return with({{"first_frame_ms", {ms}}}); };
  for (const compare::Comparison& comparison :
       {compare_all({startup(3500)}, {startup(900)}),
        compare_all({startup(3100), startup(3900)}, {startup(800), startup(1000)})}) {
    EXPECT_EQ(comparison.outcome, Outcome::kBetter);
    EXPECT_EQ(comparison.parts[0].metrics[0].basis, Change::Basis::kAssumedNoise);
    EXPECT_EQ(comparison.parts[0].metrics[0].number.noise, 0.2);
  }
}

TEST(Work, AShareChangesByNoMoreThanTheWhole) {
  const auto late = [](double percent) { return with({{"late_percent", {percent}}}); };
  const compare::MetricChange change =
      compare_all({late(0), late(100)}, {late(100), late(10)}).parts[0].metrics[0];
  EXPECT_EQ(change.interval.value().low, -100);
  EXPECT_EQ(change.interval.value().high, 100);
}

// Each number differs between runs by itself: by as much as is assumed.
TEST(Work, EqualRunsAreSeldomBetterOrWorse) {
  Dice dice(1);
  const auto around = [&](double value) { return value * std::exp(0.2 * dice.normal()); };
  Pool pool(100);
  for (Trial& trial : pool) trial = trial_of({around(2000), std::round(around(20)), around(2)});
  for (const std::size_t runs : {1, 2, 5}) {
    int alarms = 0;
    for (int round = 0; round < 300; ++round) {
      std::set<const Trial*> chosen;
      compare::Trials sides[2];
      while (chosen.size() < 2 * runs) {
        const Trial* const trial = &pool[dice.below(pool.size())];
        if (chosen.insert(trial).second) sides[chosen.size() % 2].push_back(trial);
      }
      const Outcome outcome = compare::compare_runs(sides[0], sides[1]).outcome;
      alarms += outcome == Outcome::kBetter || outcome == Outcome::kWorse ? 1 : 0;
    }
    std::printf("work, %zu runs a side: %.1f%% better or worse\n", runs, alarms / 3.0);
    EXPECT_LT(alarms, 15);
  }
}

TEST(Work, ATotalCountsOnlyWhereTheLengthCannotExplainIt) {
  const Did longer = {.cpu_ms = 8000, .calls = 160, .seconds = 40};
  EXPECT_EQ(compare_two({}, longer).outcome, Outcome::kInconclusive);
  EXPECT_EQ(compare_two(longer, {}).outcome, Outcome::kInconclusive);
  EXPECT_EQ(compare_two({}, {.cpu_ms = 200, .seconds = 13}).outcome, Outcome::kBetter);
}

TEST(Work, ASectionThatOnlyOneSideHasIsNamedButDecidesNothing) {
  const compare::Comparison comparison = compare_two({.build = "7"}, {.section = "fetch", .build = "8"});
  EXPECT_EQ(comparison.outcome, Outcome::kInconclusive);
  EXPECT_THAT(comparison.parts[0].gone, ElementsAre("the section load"));
  EXPECT_THAT(comparison.parts[0].came, ElementsAre("the section fetch"));
  EXPECT_EQ(comparison.before.name, "build 7");
  EXPECT_EQ(comparison.after.name, "build 8");
}

TEST(Work, MarksAroundOldWorkAreNoRegressionButNewWorkIs) {
  const auto run = [](const char* section, double marked_ms, double cpu_ms) {
    Trial trial = trial_of({.section = section});
    trial.values["main_thread_sections_ms"] = {marked_ms};
    trial.values["main_thread_cpu_ms"] = {cpu_ms};
    return Pool{trial};
  };
  EXPECT_EQ(compare_all(run("old", 0, 900), run("new", 400, 900)).outcome, Outcome::kInconclusive);
  EXPECT_EQ(compare_all(run("old", 0, 900), run("new", 400, 1250)).outcome, Outcome::kWorse);
}

TEST(Work, ASideThatDrewFarLessIsNeverBetter) {
  const auto drew = [](double frames, double cpu_ms) {
    return with({{"frames", {frames}}, {"cpu_ms", {cpu_ms}}});
  };
  EXPECT_EQ(compare_all({drew(600, 4000)}, {drew(580, 800)}).outcome, Outcome::kBetter);
  EXPECT_EQ(compare_all({drew(600, 4000)}, {drew(120, 800)}).reason, "drew-less");
  EXPECT_EQ(compare_all({drew(120, 800)}, {drew(600, 4000)}).outcome, Outcome::kInconclusive);
}

TEST(Work, LessOfItDoesNotMakeUpForWhatLooksLikeManyMoreJanks) {
  const auto run = [](double janks, double cpu_ms) {
    return with({{"jank_per_10min", {60 * janks, noise_of_count({}, 10).scaled(60)}}, {"cpu_ms", {cpu_ms}}});
  };
  EXPECT_EQ(compare_all({run(0, 4000)}, {run(0, 800)}).outcome, Outcome::kBetter);
  EXPECT_EQ(compare_all({run(0, 4000)}, {run(4, 800)}).outcome, Outcome::kInconclusive);
}

TEST(Work, ABudgetFromAfterTheFixFailsTheRunBefore) {
  const Trial after = trial_of({});
  const compare::Budget budget = compare::propose_budget({&after});
  const auto status = [&](const Did& did) {
    const Trial trial = trial_of(did);
    return check_budget(budget, {&trial}, {}).status;
  };
  EXPECT_EQ(status({.cpu_ms = 2400, .threads = 23, .call_ms = 2.5}), Status::kPass);
  EXPECT_EQ(status({.section = "renamed"}), Status::kPass);
  for (const Did& before : {Did{.cpu_ms = 4000}, Did{.threads = 200}, Did{.call_ms = 4}, Did{.calls = 90}})
    EXPECT_EQ(status(before), Status::kFail);
}

TEST(Proposal, LimitsASectionThatTheFixMadeCheap) {
  const Trial before = trial_of({});
  const Trial after = trial_of({.call_ms = 0.01});
  EXPECT_EQ(check_budget(compare::propose_budget({&after}), {&before}, {}).status, Status::kFail);
}

TEST(Proposal, HasNoLimitThatCannotBeBroken) {
  const auto limits = [](double late_percent, double fps) {
    const Trial trial = with({{"late_percent", {late_percent}}, {"fps", {fps}}});
    return compare::propose_budget({&trial}).limits;
  };
  EXPECT_THAT(limits(100, 0), testing::IsEmpty());
  EXPECT_THAT(limits(80, 0.5), ElementsAre(Field(&Limit::amount, testing::DoubleNear(0.25, 0.002)),
                                           Field(&Limit::amount, testing::DoubleNear(90, 0.2))));
}

TEST(Unobserved, TimeKeepsACountOrAMaximumFromPassingButNotFromFailing) {
  const Coverage with_gap = {9 * kSecond, {{{kSecond, 2 * kSecond}, "stale"}}};
  const Trial trial =
      trial_of({.coverage = {{Source::kSlices, with_gap}, {Source::kScheduling, {10 * kSecond}}}});
  EXPECT_EQ(status_of({"section.load.count", Limit::Kind::kMax, 50}, trial), Status::kInconclusive);
  EXPECT_EQ(status_of({"section.other.count", Limit::Kind::kMax, 0}, trial), Status::kInconclusive);
  EXPECT_EQ(status_of({"section.load.count", Limit::Kind::kMax, 30}, trial), Status::kFail);
  EXPECT_EQ(status_of({"section.load.mean_ms", Limit::Kind::kMax, 3}, trial), Status::kPass);
}

TEST(Unobserved, ALossSpoilsOnlyTheSourcesThatItTouchesAndAnEarlyEndAll) {
  Did did = {.coverage = {{Source::kSlices, {10 * kSecond}}, {Source::kScheduling, {10 * kSecond}}},
             .problems = {{"damaged-data", "", true, {Source::kSlices}}}};
  const Limit of_cpu = {"cpu_ms", Limit::Kind::kMax, 3000};
  EXPECT_EQ(status_of({"section.load.mean_ms", Limit::Kind::kMax, 3}, trial_of(did)), Status::kInconclusive);
  EXPECT_EQ(status_of(of_cpu, trial_of(did)), Status::kPass);
  did.problems = {{"interrupted", "", true}};
  EXPECT_EQ(status_of(of_cpu, trial_of(did)), Status::kInconclusive);
}

TEST(Apps, OnlyANameThatWasCutStandsForALongerOne) {
  const Trial whole = {.app = "com.example.owl.debug"};
  EXPECT_TRUE(may_be_of_one_app({.app = "ample.owl.debug", .app_is_cut = true}, whole));
  EXPECT_FALSE(may_be_of_one_app({.app = "ample.owl.debug"}, whole));
}

TEST(Benchmarks, OfOneShortNameInTwoFilesStayApart) {
  Pool runs;
  for (const char* package : {"com.a", "com.b"}) {
    runs.push_back(with({{"first_frame_ms", {runs.empty() ? 100.0 : 900.0}}}));
    runs.back().scene = "Bench.cold";
    runs.back().benchmark = package + std::string(".Bench.cold");
  }
  EXPECT_THAT(compare_all(runs, runs).parts, ElementsAre(Field(&compare::Part::scene, "com.a.Bench.cold"),
                                                         Field(&compare::Part::scene, "com.b.Bench.cold")));
  EXPECT_EQ(compare_all({runs[0]}, {runs[0]}).parts[0].scene, "Bench.cold");
  EXPECT_EQ(compare::check_budget({{{"first_frame_ms", Limit::Kind::kMax, 600}}, {}, true}, all_in(runs), {})
                .status,
            Status::kFail);
}

TEST(Trends, NeverContradictCompare) {
  Dice dice(2);
  std::size_t steps = 0;
  std::size_t pooled = 0;
  for (int round = 0; round < 40; ++round) {
    std::vector<Pool> pools(10);
    std::vector<compare::Trials> builds;
    double level = 1000;
    for (Pool& pool : pools) {
      if (dice.below(5) == 0) level *= std::exp(0.6 * dice.normal());
      for (std::size_t runs = 1 + dice.below(4); runs > 0; --runs)
        pool.push_back(with({{"first_frame_ms", {level * (1 + 0.03 * dice.normal())}}}));
      builds.push_back(all_in(pool));
    }
    const auto said = [&](std::size_t first, std::size_t to, std::size_t last) {
      compare::Trials sides[2];
      for (std::size_t build = first; build <= last; ++build)
        sides[build < to ? 0 : 1] = compare::together(sides[build < to ? 0 : 1], builds[build]);
      return compare::compare_runs(sides[0], sides[1]).outcome;
    };
    const compare::Trend trend = compare::trends_of({"first_frame_ms"}, builds, {}).at(0);
    for (std::size_t build = 1; build < builds.size(); ++build) {
      const Outcome of_neighbours = said(build - 1, build, build);
      const auto step = std::ranges::find(trend.steps, build, &compare::Trend::Step::to);
      if (step == trend.steps.end()) {
        EXPECT_THAT(of_neighbours, testing::AnyOf(Outcome::kSame, Outcome::kInconclusive));
        continue;
      }
      ++steps;
      pooled += step->first < step->from ? 1 : 0;
      EXPECT_EQ(said(step->first, build, step->last), step->outcome);
      EXPECT_THAT(of_neighbours, testing::AnyOf(step->outcome, Outcome::kInconclusive));
    }
  }
  EXPECT_GT(steps, 20);
  EXPECT_GT(pooled, 0);
}

}  // namespace
}  // namespace frameowl
