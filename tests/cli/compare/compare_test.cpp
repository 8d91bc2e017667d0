#include <fmt/core.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/support/program.h"
#include "tests/support/runs/runs.h"

namespace frameowl::test {
namespace {

using nlohmann::json;
using testing::AnyOf;
using testing::HasSubstr;
using testing::StartsWith;
using Words = std::vector<std::string>;

Finished run_compare(const Words& before, const Words& after, const Words& more = {}) {
  Words words = {"compare", "--before"};
  for (const Words& some : {before, {"--after"}, after, more})
    words.insert(words.end(), some.begin(), some.end());
  return run_frameowl(words);
}

// Also holds the exit code against the verdict.
json compared(const Words& before, const Words& after, Words more = {}) {
  more.insert(more.end(), {"--json", "-"});
  const Finished run = run_compare(before, after, more);
  EXPECT_EQ(run.err, "");
  json result = json::parse(run.out);
  EXPECT_EQ(run.exit_code, result["verdict"] == "worse" ? 1 : result["verdict"] == "inconclusive" ? 3 : 0);
  return result;
}

// The first whose field holds that text.
json find(const json& list, const char* field, const std::string& text, const json& scene = nullptr) {
  for (const json& item : list) {
    if (item[field].get<std::string>().find(text) == 0 && item.value("scene", json()) == scene) return item;
  }
  ADD_FAILURE() << "no " << field << " " << text;
  return json::object();
}

Words recordings(const TempDir& folder, const std::string& name, RecordedRun run) {
  Words files;
  for (int index = 0; index < 3; ++index, ++run.seed)
    files.push_back(write_recording(folder, fmt::format("{}{}", name, index), run));
  return files;
}

TEST(Compare, JudgesRecordingsWholeByScenesAndByTime) {
  const TempDir folder;
  const Words before = recordings(folder, "before", {});
  const Words after = recordings(folder, "after", {.seed = 10, .level_frame_ms = 25});

  const json result = compared(before, after, {"--by-scene"});
  EXPECT_EQ(result["verdict"], "worse");
  EXPECT_EQ(result["simulated"], true);
  const json fps = find(result["metrics"], "id", "fps", "level");
  EXPECT_NEAR(fps["before"], 60, 0.5);
  EXPECT_NEAR(fps["after"], 40, 0.5);
  EXPECT_LT(fps["interval"][0], fps["after"].get<double>() - fps["before"].get<double>());
  EXPECT_LT(fps["interval"][1], -18);
  EXPECT_EQ(fps["verdict"], "worse");
  EXPECT_EQ(find(result["metrics"], "id", "fps", "menu")["verdict"], "same");
  EXPECT_EQ(find(result["metrics"], "id", "ios.app.cpu.usage")["verdict"], "same");

  EXPECT_EQ(compared(before, after, {"--scene", "MENU"})["verdict"], "same");
  EXPECT_EQ(compared(before, after, {"--primary", "fps=50%"})["verdict"], "same");
  const json halves = compared({after[0]}, {after[0]}, {"--before-from", "15", "--after-to", "15"});
  EXPECT_EQ(halves["verdict"], "better");
  EXPECT_EQ(halves["within_runs_only"], true);
}

TEST(Compare, JudgesARecordedMetricByTheRegistrysDirection) {
  const TempDir folder;
  const Finished run =
      run_compare({write_recording(folder, "a", {})}, {write_recording(folder, "b", {.cpu_percent = 20})});
  EXPECT_EQ(run.exit_code, 0);
  EXPECT_THAT(run.out, StartsWith("BETTER in ios.app.cpu.usage\nFrom a to b.\nSIMULATED"));
  EXPECT_THAT(run.out, HasSubstr("run-to-run noise"));
}

TEST(Compare, AFileThatIsNamedTwiceIsOneRunAndNoDifferentFromItself) {
  const TempDir folder;
  const std::string file = write_trace(folder, "trace", {Cause::kBinder});
  const json result = compared({file, folder.path("./trace")}, {file});
  EXPECT_EQ(result["parts"][0]["before_runs"], 1);
  find(result["warnings"], "kind", "repeated-file");
  find(result["warnings"], "kind", "same-file");
  for (const json& metric : result["metrics"])
    EXPECT_THAT(metric["verdict"], AnyOf("same", "inconclusive")) << metric;
}

TEST(Compare, ACrashIsWorseHoweverFastTheRunWas) {
  const TempDir folder;
  const json result = compared({write_recording(folder, "a", {})},
                               {write_recording(folder, "b", {.cpu_percent = 10, .mark = "crash"})});
  EXPECT_EQ(result["verdict"], "worse");
  EXPECT_EQ(result["reason"], "failed-run");
}

TEST(Compare, AnAppThatStopsDrawingIsNotTheSame) {
  const TempDir folder;
  const Words before = {write_recording(folder, "a", {})};
  const Words after = {write_recording(folder, "b", {.draws_until = 6})};
  find(compared(before, after)["warnings"], "kind", "possible-freeze");
  EXPECT_THAT(run_compare(before, after).out, StartsWith("INCONCLUSIVE: the app may have been frozen"));
}

TEST(Compare, SaysWhyAnIntervalHasNotDecided) {
  const TempDir folder;
  const std::vector<double> usual = {470, 500, 530};
  const Words before = {
      write_benchmarks(folder, "a", {{"cold", usual}, {"hot", {90, 90, 90}}, {"warm", usual}})};
  const Words after = {
      write_benchmarks(folder, "b", {{"cold", {545, 575, 605}}, {"hot", {190, 190, 190}}, {"warm", usual}})};
  const json metrics = compared(before, after)["metrics"];
  EXPECT_GT(metrics[0]["interval"][0], 0);
  EXPECT_EQ(metrics[0]["reason"], "several-primaries");
  EXPECT_EQ(metrics[1]["interval"], nullptr);
  EXPECT_EQ(metrics[1]["method"], "permutation");
  const std::string text = run_compare(before, after).out;
  for (const char* words : {"inconclusive (a)", "Holm", "+100 in these runs", "needs more runs"})
    EXPECT_THAT(text, HasSubstr(words));
}

TEST(Compare, ShowsTheTimeLostAMinuteThatDecidesACause) {
  const TempDir folder;
  const Words before = {write_trace(folder, "a", {Cause::kBinder})};
  const Words after = {write_trace(folder, "b", {})};
  const double lost =
      find(compared(before, after)["causes"], "cause", "binder")["before"]["lost_ms_per_minute"];
  EXPECT_THAT(run_compare(before, after).out, HasSubstr(fmt::format(" {:.0f} -> 0 ", lost)));
}

TEST(Compare, JudgesTwoAppsOnlyIfTheyAreNamed) {
  const TempDir folder;
  const auto runs = [&](const std::string& app, int janky) {
    Words files;
    for (int run = 0; run < 3; ++run)
      files.push_back(write_totals(folder, fmt::format("{}{}", app, run), app, janky + run));
    return files;
  };
  const Words debug = runs("com.example.owl.debug", 40);
  const Words release = runs("com.example.owl", 4);
  const json unnamed = compared(debug, release);
  EXPECT_EQ(unnamed["verdict"], "inconclusive");
  EXPECT_EQ(unnamed["reason"], "different-apps");
  EXPECT_EQ(unnamed["parts"][0]["verdict"], "inconclusive");
  EXPECT_EQ(compared(debug, release, {"--app", "com.example.owl"})["verdict"], "better");
  EXPECT_EQ(compared(debug, runs("org.lark", 80), {"--before-app", "owl", "--after-app", "lark"})["verdict"],
            "worse");
  EXPECT_EQ(compared(debug, runs("ample.owl.debug", 4))["reason"], "different-apps");
}

TEST(Export, ReadsAPipedRecordingAndOverwritesNone) {
  const TempDir folder;
  const std::string file = write_recording(folder, "run", {});
  const Finished piped = run_frameowl({"export", "-", "--format", "csv", "-o", "-"}, read_file(file));
  EXPECT_THAT(piped.out, StartsWith("t,ios.frame.fps"));
  EXPECT_THAT(
      run_frameowl({"export", file, "--format", "csv", "-o", write_recording(folder, "other", {})}).err,
      HasSubstr("would overwrite the recording"));
}

TEST(Compare, ShowsAFixThatOnlyMovedTheProblem) {
  const TempDir folder;
  const json result = compared({write_trace(folder, "a", {Cause::kBinder, Cause::kGc})},
                               {write_trace(folder, "b", {Cause::kLock, Cause::kGc})});
  EXPECT_EQ(result["parts"][0]["moved"], true);
  EXPECT_EQ(find(result["causes"], "cause", "lock")["change"], "new");
  EXPECT_EQ(find(result["causes"], "cause", "gc")["change"], "stayed");
  const json binder = find(result["culprits"], "cause", "binder");
  EXPECT_EQ(binder["change"], "gone");
  EXPECT_EQ(binder["certain"], false);
  // One incident in about the same time, so the bound is three times that rate.
  EXPECT_NEAR(binder["after"]["at_most_per_minute"].get<double>() /
                  binder["before"]["incidents_per_minute"].get<double>(),
              3, 0.2);
}

TEST(Compare, TakesIterationsAsRunsAndPairsBenchmarksByName) {
  const TempDir folder;
  const std::vector<double> usual = {500, 505, 495, 502, 498};
  const std::string before =
      write_benchmarks(folder, "a", {{"cold", usual}, {"warm", {200, 202, 198, 201, 199}}});
  const json result = compared(
      {before}, {write_benchmarks(folder, "b", {{"cold", usual}, {"warm", {240, 242, 238, 241, 239}}})});
  EXPECT_EQ(result["verdict"], "worse");
  EXPECT_EQ(result["parts"][0]["verdict"], "same");
  EXPECT_EQ(result["parts"][1]["after_runs"], 5);
  EXPECT_EQ(compared({before}, {before}, {"--before-scene", "*cold", "--after-scene", "*warm"})["verdict"],
            "better");
  EXPECT_EQ(compared({before}, {write_benchmarks(folder, "c", {{"cold", usual}})})["verdict"],
            "inconclusive");
}

TEST(Compare, RefusesBadUsageWithTheCause) {
  const TempDir folder;
  const std::string file = write_benchmarks(folder, "a", {{"cold", {1, 2}}});
  const std::pair<Words, const char*> cases[] = {
      {{"--primary", "fsp"}, R"(did you mean "fps"?)"},
      {{"--primary", "fps=fast"}, "has no tolerance"},
      {{"--primary", "refresh_hz"}, "neither more nor less"},
      {{"--primary", "fps,late,slow,jank,frozen,stalls,dropped"}, "at most 6"},
      {{"--scene", "hot"}, "cold"},
      {{"--json", file}, "would overwrite"},
  };
  for (const auto& [words, cause] : cases) {
    const Finished run = run_compare({file}, {file}, words);
    EXPECT_EQ(run.exit_code, 2);
    EXPECT_THAT(run.err, HasSubstr(cause));
  }
}

json real_pair(const std::string& name) {
  const auto file = [&](const char* side) {
    return shared_path(
               fmt::format("captures/android/perfetto/cuttlefish_a16_{}_{}.perfetto-trace", name, side))
        .string();
  };
  return compared({file("before")}, {file("after")});
}

TEST(CompareReal, ThePlantedCulpritsAreGone) {
  SKIP_WITHOUT_SHARED();
  const json binder = real_pair("binder_spam");
  EXPECT_EQ(
      find(binder["culprits"], "culprit", "checkNetwork on the UI thread, calling system_server")["change"],
      "gone");
  EXPECT_NE(binder["verdict"], "worse");
  const json database = real_pair("db_on_ui");
  EXPECT_EQ(find(database["culprits"], "culprit", "openAndQueryOnUiThread")["change"], "gone");
  EXPECT_EQ(find(database["culprits"], "culprit", "shader_compile")["change"], "stayed");
  EXPECT_EQ(database["parts"][0]["moved"], false);
}

TEST(CompareReal, ListsAFindingThatIsGone) {
  SKIP_WITHOUT_SHARED();
  const json burst = find(real_pair("thread_spam")["metrics"], "id", "finding.thread-burst");
  EXPECT_EQ(burst["before"], 1);
  EXPECT_EQ(burst["after"], 0);
}

TEST(CompareReal, MacrobenchmarksCompareByIteration) {
  SKIP_WITHOUT_SHARED();
  const std::string before =
      shared_path("captures/android/macrobenchmark/firetv_a11_scroll_before_benchmarkData.json");
  const std::string after =
      shared_path("captures/android/macrobenchmark/firetv_a11_scroll_after_benchmarkData.json");
  const json result = compared({before}, {after});
  EXPECT_EQ(result["parts"][0]["before_runs"], 5);
  const json heap = find(result["metrics"], "id", "memory_heap_size_max_kb", result["parts"][0]["scene"]);
  EXPECT_NEAR(heap["before"], 28655.2, 0.01);
  EXPECT_NEAR(heap["after"], 34703.6, 0.01);
  EXPECT_EQ(heap["method"], "runs");
  EXPECT_THAT(compared({after}, {after})["verdict"], AnyOf("same", "inconclusive"));
}

}  // namespace
}  // namespace frameowl::test
