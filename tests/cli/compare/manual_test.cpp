// The examples of docs/check.md, as they stand there.
#include <gmock/gmock.h>

#include <sstream>

#include "app/gates/budget_file.h"
#include "sim/ios/simulator.h"
#include "tests/support/program.h"
#include "tests/support/runs/runs.h"

namespace frameowl::test {
namespace {

using testing::HasSubstr;

std::string between(const std::string& from, const std::string& to) {
  const std::string manual = read_file(source_path("docs/check.md"));
  const std::size_t start = manual.find(from);
  if (start == std::string::npos) throw std::runtime_error("the manual has no " + from);
  return manual.substr(start + from.size(), manual.find(to, start + from.size()) - start - from.size());
}

// As both services run a job's commands.
Finished run_job(const TempDir& folder, const std::string& script, std::vector<std::string> variables = {}) {
  variables.insert(variables.begin(), {"env", "PATH=" + binary_path("").string() + ":" + getenv("PATH"),
                                       "FRAMEOWL_HOME=" + folder.path("home")});
  variables.insert(variables.end(), {"bash", "-e", "-c", "cd \"$0\"\n" + script, folder.path("")});
  return run_program(variables);
}

TEST(Manual, ItsBudgetHasOnlyKnownNames) {
  compare::Budget budget = compare::parse_budget(between("```toml\n", "```"), "manual");
  resolve_names(budget, "manual", {});
  EXPECT_EQ(budget.limits.size(), 9);
}

TEST(Manual, TheGitHubJobRecordsChecksComparesAndKeepsABaseline) {
  const TempDir folder;
  const sim::IphoneSimulator simulator({{"16.0"}, sim::load_scenario("default", sim::iphone_states())});
  std::filesystem::permissions(folder.write("ui-test", "#!/bin/sh\nsleep 3\n"),
                               std::filesystem::perms::owner_all);
  folder.write("budget.toml", "[min]\nframes = 1");
  std::filesystem::create_directory(folder.path("baseline"));
  // Partial, so that the verdict does not hang on how busy this computer is.
  write_recording(folder, "baseline/old.frameowl", {.failure = "the test exited with 1"});
  const Finished job =
      run_job(folder, between("- run: |\n", "      - if:"),
              {"USBMUXD_SOCKET_ADDRESS=" + simulator.address(),
               "FRAMEOWL_TUNNEL_DAEMON=" + simulator.tunnel_daemon_address(), "APP=com.example.owl", "RUNS=1",
               "GITHUB_RUN_NUMBER=7", "GITHUB_STEP_SUMMARY=" + folder.path("summary")});
  EXPECT_EQ(job.exit_code, 0) << job.err;

  EXPECT_THAT(read_file(folder.path("summary")),
              testing::AllOf(HasSubstr("### PASS"), HasSubstr("### INCONCLUSIVE")));
  EXPECT_FALSE(std::filesystem::exists(folder.path("baseline/old.frameowl")));
}

TEST(Manual, TheGitLabJobPassesEqualRunsAndFailsSlowerOnes) {
  const TempDir folder;
  std::string script;
  std::istringstream lines(between("  script:\n", "  artifacts:"));
  for (std::string line; std::getline(lines, line);) script += line.substr(line.find("- ") + 2) + '\n';
  for (const char* name : {"results", "baseline"}) std::filesystem::create_directory(folder.path(name));
  folder.write("budget.toml", "[max_increase]\ntime_to_initial_display_ms = '50%'");
  write_benchmarks(folder, "baseline/app-benchmarkData.json", {{"cold", {500, 505, 495, 502, 498}}});

  write_benchmarks(folder, "results/app-benchmarkData.json", {{"cold", {470, 530, 500, 560, 480}}});
  const Finished equal = run_job(folder, script);
  EXPECT_EQ(equal.exit_code, 0) << equal.err;
  EXPECT_THAT(read_file(folder.path("frames.xml")), HasSubstr(R"(tests="1" failures="0" errors="0")"));
  write_benchmarks(folder, "results/app-benchmarkData.json", {{"cold", {550, 555, 545, 552, 548}}});
  EXPECT_EQ(run_job(folder, script).exit_code, 1);
  EXPECT_THAT(read_file(folder.path("frames.html")), HasSubstr(R"("verdict":"worse")"));
}

}  // namespace
}  // namespace frameowl::test
