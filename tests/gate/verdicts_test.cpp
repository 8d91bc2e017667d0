// How often verdicts are right, on runs whose truth is known.
#include <gmock/gmock.h>

#include "gate/compare/runs_of.h"
#include "tests/gate/pools.h"

namespace frameowl {
namespace {

using compare::Outcome;
using compare::Trials;

constexpr double kPeriodMs = 1000.0 / 60;

enum class Display { kFreeRunning, kVsync };

// Each frame's work: 2% between runs, 2 ms within one with a lag-one correlation of 0.7, and bursts of long
// frames, of which some runs have more than others.
std::vector<double> draw_work(double mean_ms, double slowdown, Dice& dice) {
  const double speed = slowdown * (1 + 0.02 * dice.normal());
  const double burst_chance = 0.002 * std::exp(0.5 * dice.normal());
  std::vector<double> work(400);
  double wander = 2 * dice.normal();
  bool in_burst = false;
  for (double& ms : work) {
    wander = 0.7 * wander + 2 * std::sqrt(1 - 0.49) * dice.normal();
    in_burst = dice.uniform() < (in_burst ? 0.4 : burst_chance);
    ms = speed * (std::max(2.0, mean_ms + wander) + (in_burst ? 35 * std::exp(0.6 * dice.normal()) : 0));
  }
  return work;
}

// With vsync, about one frame in twenty is late, so that P95 jumps between one period and two.
compare::Trial draw_run(Display display, double slowdown, Dice& dice) {
  const bool has_vsync = display == Display::kVsync;
  App app = {.name = "com.example.owl"};
  Segment times;
  std::vector<double> on_time;
  Nanos now = 0;
  for (const double ms : draw_work(has_vsync ? 13.3 : kPeriodMs, slowdown, dice)) {
    const double shown_ms = has_vsync ? std::ceil(ms / kPeriodMs) * kPeriodMs + 0.02 * dice.normal() : ms;
    times.push_back(static_cast<Nanos>(shown_ms * kMillisecond));
    const Verdict verdict = !has_vsync       ? Verdict::kUnknown
                            : ms > kPeriodMs ? Verdict::kLate
                                             : Verdict::kOnTime;
    if (verdict == Verdict::kOnTime) on_time.push_back(ms);
    app.frames.push_back({.verdict = verdict,
                          .span = {now, now + static_cast<Nanos>(ms * kMillisecond)},
                          .frame_time = times.back()});
    now += times.back();
  }
  app.summary.pacing = measure_pacing({&times, 1});
  if (has_vsync) {
    app.summary.frames = static_cast<double>(times.size());
    app.summary.unjudged = 0;
    app.summary.late = static_cast<double>(times.size() - on_time.size());
    app.typical_frame_ms = Distribution(on_time).median();
  }
  Run trace;
  trace.span = {0, now};
  Analysis analysis = {trace.span};
  analysis.apps.push_back(std::move(app));
  compare::Trial run = std::move(compare::runs_of(trace, analysis, "run", false).front());
  // They decide nothing, and would take most of the test's time.
  const std::vector<std::string> telling = compare::telling_numbers(compare::numbers_in({&run}));
  std::erase_if(run.values, [&](const auto& named) { return std::ranges::count(telling, named.first) == 0; });
  return run;
}

// Comparisons draw from pools, since a run takes longer to make than to compare.
const Pool& pool_of(Display display, double slowdown) {
  static std::map<std::pair<Display, double>, Pool> pools;
  Pool& pool = pools[{display, slowdown}];
  Dice dice(static_cast<std::uint64_t>(100 * slowdown) + static_cast<std::uint64_t>(display));
  while (pool.size() < (slowdown == 1 ? 300U : 60U)) pool.push_back(draw_run(display, slowdown, dice));
  return pool;
}

Trials pick(const Pool& pool, std::size_t count, const Trials& taken, Dice& dice) {
  Trials runs;
  while (runs.size() < count) {
    const compare::Trial* const run = &pool[dice.below(pool.size())];
    if (std::ranges::count(runs, run) + std::ranges::count(taken, run) == 0) runs.push_back(run);
  }
  return runs;
}

struct Side {
  std::size_t runs;
  double slowdown = 1;
};

using Shares = std::map<Outcome, double>;

Shares outcomes(Display display, Side before, Side after, int comparisons) {
  Shares shares;
  Dice dice(10 * before.runs + after.runs);
  for (int index = 0; index < comparisons; ++index) {
    const Trials first = pick(pool_of(display, before.slowdown), before.runs, {}, dice);
    const Trials second = pick(pool_of(display, after.slowdown), after.runs, first, dice);
    shares[compare::compare_runs(first, second).outcome] += 1.0 / comparisons;
  }
  std::printf("%s, %zu runs at %.1f against %zu at %.1f: %.1f%% better, %.1f%% worse\n",
              display == Display::kVsync ? "vsync" : "free-running", before.runs, before.slowdown, after.runs,
              after.slowdown, 100 * shares[Outcome::kBetter], 100 * shares[Outcome::kWorse]);
  return shares;
}

TEST(Verdicts, EqualRunsAreSeldomBetterOrWorse) {
  for (const Display display : {Display::kFreeRunning, Display::kVsync}) {
    for (const auto& [before, after, comparisons] :
         {std::tuple(5U, 5U, 1000), {1, 1, 1000}, {2, 2, 200}, {5, 1, 200}}) {
      Shares shares = outcomes(display, {before}, {after}, comparisons);
      EXPECT_LE(shares[Outcome::kBetter] + shares[Outcome::kWorse], 0.05);
    }
  }
}

TEST(Verdicts, ATenthMoreWorkIsFoundWithFiveRunsASide) {
  for (const Display display : {Display::kFreeRunning, Display::kVsync})
    EXPECT_GE(outcomes(display, {5}, {5, 1.1}, 300)[Outcome::kWorse], 0.9);
}

TEST(Verdicts, ALargeChangeIsFoundWithOneRunASide) {
  for (const Display display : {Display::kFreeRunning, Display::kVsync})
    EXPECT_GE(outcomes(display, {1, 1.4}, {1}, 100)[Outcome::kBetter], 0.9);
}

TEST(Verdicts, ARunAgainstItselfIsNeverBetterOrWorse) {
  for (const compare::Trial& run : pool_of(Display::kVsync, 1.1)) {
    EXPECT_THAT(compare::compare_runs({&run}, {&run}).outcome,
                testing::AnyOf(Outcome::kSame, Outcome::kInconclusive));
  }
}

Pool startups(const std::vector<double>& times) {
  Pool runs;
  for (const double ms : times) runs.push_back({.values = {{"first_frame_ms", {ms}}}});
  return runs;
}

TEST(Verdicts, TheRunsThatAreAskedForWouldDecide) {
  // Both have a deviation of 30 ms. With n runs a side, t is 50 / 30 times the root of n / 2: 2.36 for 4,
  // which is below t(6) = 2.45, and 2.64 for 5, which is above t(8) = 2.31.
  const compare::Comparison three = compare_all(startups({470, 500, 530}), startups({520, 550, 580}));
  EXPECT_EQ(three.outcome, Outcome::kInconclusive);
  EXPECT_EQ(three.more_runs, 2);
  EXPECT_EQ(compare_all(startups({470, 470, 500, 530, 530}), startups({520, 520, 550, 580, 580})).outcome,
            Outcome::kWorse);
  EXPECT_EQ(compare_all(startups({500}), startups({900})).more_runs, 4);
}

TEST(Verdicts, ACertainChangeWithinTheToleranceIsTheSame) {
  EXPECT_EQ(compare_all(startups({500, 501, 502}), startups({510, 511, 512})).outcome, Outcome::kSame);
}

TEST(Verdicts, MissingPartialAndFailedRunsNeverPass) {
  const Pool slow = startups({500, 501, 502});
  Pool fast = startups({300, 301, 302});
  ASSERT_EQ(compare_all(slow, fast).outcome, Outcome::kBetter);
  fast[0].values["first_frame_ms"].coverage = 0.5;
  EXPECT_EQ(compare_all(slow, fast).reason, "not-measured");
  fast[0].values.clear();
  EXPECT_EQ(compare_all(slow, fast).outcome, Outcome::kInconclusive);
  fast = startups({300, 301, 302});
  fast[1].problems = {{"cut-file", "It is cut off.", true}};
  EXPECT_EQ(compare_all(slow, fast).outcome, Outcome::kInconclusive);
  fast[1].failed = true;
  EXPECT_EQ(compare_all(slow, fast).outcome, Outcome::kWorse);
  EXPECT_EQ(compare_all(fast, fast).outcome, Outcome::kInconclusive);
}

TEST(Verdicts, ALossSpoilsOnlyTheNumbersThatItTouches) {
  Pool lossy = startups({500, 501, 502});
  lossy[0].problems = {{"stack-samples-lost", "", true, {Source::kStacks}}};
  EXPECT_EQ(compare_all(startups({700, 701, 702}), lossy).outcome, Outcome::kBetter);
  lossy[0].values["first_frame_ms"].doubt = compare::kPartialData;
  EXPECT_EQ(compare_all(startups({700, 701, 702}), lossy).reason, "partial-data");
}

TEST(Verdicts, RunsThatAgreeExactlyHaveNoIntervalAndFourOfThemDecide) {
  const compare::Comparison three = compare_all(startups({500, 500, 500}), startups({600, 600, 600}));
  EXPECT_FALSE(three.parts[0].metrics[0].interval);
  EXPECT_EQ(three.more_runs, 1);
  EXPECT_EQ(compare_all(startups({500, 500, 500, 500}), startups({600, 600, 600, 600})).outcome,
            Outcome::kWorse);
}

TEST(Verdicts, ATraceWithoutFramesIsNotTheSame) {
  const Pool idle(5,
                  {.values = {{"stalls", {0}}, {"sched_delay_p99_ms", {0.1}}, {"finding.busy-thread", {0}}}});
  EXPECT_EQ(compare_all(idle, idle).reason, "not-measured");
}

TEST(Verdicts, ExportsOfUnknownLengthAreJudgedByTheirTotals) {
  const auto exports = [](double hitch_ms, double seconds) {
    return Pool(5, {.seconds = seconds,
                    .length_is_known = false,
                    .values = {{"hitch_time_ms", {hitch_ms}}, {"hitch_max_ms", {30}}}});
  };
  const compare::Comparison comparison = compare_all(exports(30, 2), exports(300, 9));
  EXPECT_EQ(comparison.outcome, Outcome::kWorse);
  EXPECT_THAT(comparison.warnings, testing::ElementsAre(testing::Field(&compare::Warning::kind, "length")));
}

TEST(Verdicts, ComeWithAWarningForEachConditionThatDiffers) {
  const auto run = [](const char* device, const char* config, double hz, double celsius, double seconds,
                      double coverage) {
    return Pool{{.seconds = seconds,
                 .celsius = celsius,
                 .conditions = {{"device", device}, {"config", config}},
                 .values = {{"refresh_hz", {hz}}, {"fps", {hz, {}, coverage}}}}};
  };
  const Pool usual = run("Pixel 6", "gfx view", 60, 30, 10, 1);
  EXPECT_THAT(compare_all(usual, run("Pixel 6", "gfx view", 59.9, 32, 10.5, 0.95)).warnings,
              testing::IsEmpty());
  std::vector<std::string> kinds;
  for (const auto& warning : compare_all(usual, run("Pixel 8", "gfx view sched", 120, 39, 20, 0.5)).warnings)
    kinds.push_back(warning.kind);
  EXPECT_THAT(kinds, testing::UnorderedElementsAre("device", "config", "refresh-rate", "temperature",
                                                   "length", "coverage"));
}

}  // namespace
}  // namespace frameowl
