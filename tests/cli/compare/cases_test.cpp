// What the gates say of real captures, and of files that they once misjudged.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include "app/gates/budget_file.h"
#include "app/gates/gates.h"
#include "base/error.h"
#include "gate/compare/compare_runs.h"
#include "output/compare/compare_views.h"
#include "tests/support/files.h"

namespace frameowl::compare {
namespace {

using testing::AnyOf;
using testing::HasSubstr;

std::vector<Trial> load(const std::string& name) {
  const std::filesystem::path path = test::shared_path(name);
  Selection selection;
  if (std::filesystem::is_directory(path)) {
    for (const auto& file : std::filesystem::directory_iterator(path)) selection.files.push_back(file.path());
  } else {
    selection.files = {path};
  }
  return load_runs(selection, 1);
}

Status checked(const std::string& text, const std::vector<Trial>& runs) {
  Budget budget = parse_budget(text, "budget");
  resolve_names(budget, "budget", all_of(runs));
  return check_budget(budget, all_of(runs), {}).status;
}

Comparison compared(const std::vector<Trial>& before, const std::vector<Trial>& after) {
  return compare_runs(all_of(before), all_of(after));
}

TEST(ReleasedBudgets, OpenWhole) {
  for (const auto& [name, limits] : {std::pair("proposed.toml", 13), {"every_name.toml", 166}}) {
    Budget budget = read_budget(test::source_path(std::string("tests/cli/compare/released/") + name));
    resolve_names(budget, name, {});
    EXPECT_EQ(budget.limits.size(), limits);
  }
}

TEST(Cases, PassOnlyWhereTheyShould) {
  SKIP_WITHOUT_SHARED();
  struct Case {
    const char* file;
    const char* budget;
    Status status;
  };
  using enum Status;
  for (const auto& [file, budget, status] : std::vector<Case>{
           {"runs/game_good", "[min]\nfps = 57", kPass},
           {"runs/game_deadlocked", "[min]\nfps = 57", kInconclusive},
           {"runs/host_paused.frameowl", "[max]\njank = 0", kInconclusive},
           {"traces/wrapped_ring.perfetto-trace.gz", "[max]\nlate = 4\nstalls = 0", kPass},
           {"traces/jank_type_unknown_jank.perfetto-trace", "[max]\nlate = 29", kFail},
           {"traces/jank_type_non_animating.perfetto-trace", "[max]\nlate_percent = 5", kPass},
           {"traces/start_ui_process.perfetto-trace", "[max]\nfirst_frame_ms = 400", kFail},
           {"traces/start_systrace_short_name.txt", "[max]\nfirst_frame_ms = 400", kFail},
           {"dumps/gfx_gpu_overflow_bucket.txt", "[max]\ngpu_p99_ms = 30", kInconclusive},
           {"dumps/gfx_second_poll_failed.txt", "[max]\nlate = 1000", kInconclusive},
           {"dumps/gfx_rows_hide_totals.txt", "[max]\njanky_percent = 35", kPass},
           {"dumps/gfx_rows_hide_totals.txt", "[max]\njanky_percent = 5", kFail},
           {"dumps/gfx_a6_slow_draw.txt", "[max]\nslow_draw_commands = 76", kFail},
           {"dumps/latency_damaged_row.txt", "[max]\nframe_time_max_ms = 40", kInconclusive},
           {"../captures/android/other/framestats_first_frame_only.txt", "[min]\nfps = 57", kInconclusive}})
    EXPECT_EQ(checked(budget, load(std::string("cases/") + file)), status) << file;
  EXPECT_THROW(load("cases/storage/one_bit.frameowl"), Error);
  EXPECT_NE(checked("[max]\nlate_percent = 5", load("cases/dumps/gfx_rows_hide_totals.txt")), kPass);
  EXPECT_NE(checked("[max]\nframe_overrun_ms_p99 = 1e6", load("cases/dumps/mb_huge_overrun.json")), kFail);
}

TEST(Cases, ADeadlockedGameIsNotBetter) {
  SKIP_WITHOUT_SHARED();
  EXPECT_THAT(compared(load("cases/runs/game_good"), load("cases/runs/game_deadlocked")).outcome,
              AnyOf(Outcome::kWorse, Outcome::kInconclusive));
}

TEST(Cases, BenchmarksAreToldApartByPackageAndPairedAcrossVersions) {
  SKIP_WITHOUT_SHARED();
  const std::vector<Trial> namesakes = load("cases/dumps/mb_same_class_name.json");
  const auto of_five = testing::Field(&Part::before_runs, 5);
  EXPECT_THAT(compared(namesakes, namesakes).parts, testing::ElementsAre(of_five, of_five));
  const Comparison versions = compared(load("captures/android/macrobenchmark/galaxys21_compose_1.1.0.json"),
                                       load("captures/android/macrobenchmark/galaxys21_compose_1.2.0.json"));
  EXPECT_THAT(page_of(versions).text(false), HasSubstr("frame_duration_cpu_ms_p50"));
  EXPECT_NE(versions.reason, "not-measured");
}

TEST(RealFixes, AreBetterAndABudgetFromAfterFailsBefore) {
  SKIP_WITHOUT_SHARED();
  for (const char* fault : {"binder_spam", "db_on_ui", "thread_spam", "native_heap", "long_battery"}) {
    const auto side = [&](const char* name) {
      return load(fmt::format("captures/android/perfetto/cuttlefish_a16_{}_{}.perfetto-trace", fault, name));
    };
    const std::vector<Trial> before = side("before");
    const std::vector<Trial> after = side("after");
    EXPECT_EQ(compared(before, after).outcome, Outcome::kBetter) << fault;
    EXPECT_EQ(compared(after, before).outcome, Outcome::kWorse) << fault;
    const std::string budget = to_toml(propose_budget(all_of(after)));
    EXPECT_EQ(checked(budget, after), Status::kPass) << fault;
    EXPECT_EQ(checked(budget, before), Status::kFail) << fault;
  }
}

TEST(RealFixes, TwoHalvesOfASteadyRunDoNotDiffer) {
  SKIP_WITHOUT_SHARED();
  // Each from after its start-up.
  for (const auto& [name, from, to] : {std::tuple("binder_spam_before", 1, 7),
                                       {"binder_spam_after", 1, 7},
                                       {"long_battery_before", 4, 58}}) {
    const auto half = [&, run = name](Nanos start, Nanos end) {
      const std::string file = fmt::format("captures/android/perfetto/cuttlefish_a16_{}.perfetto-trace", run);
      return load_runs({{test::shared_path(file)}, "", start, end}, 1);
    };
    const Nanos middle = (from + to) * kSecond / 2;
    EXPECT_THAT(compared(half(from * kSecond, middle), half(middle, to * kSecond)).outcome,
                AnyOf(Outcome::kSame, Outcome::kInconclusive))
        << name;
  }
}

}  // namespace
}  // namespace frameowl::compare
