#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "sim/perfetto_writer/trace_writer.h"
#include "tests/support/files.h"
#include "tests/support/program.h"

namespace frameowl::test {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using testing::HasSubstr;

std::string preset(const std::string& name) {
  return run_frameowl({"config", "preset", name, "--app", "com.example.owl"}).out;
}

TEST(ConfigCommand, APresetPassesLint) {
  const Finished linted = run_frameowl({"config", "lint", "-", "--android", "14"}, preset("jank"));
  EXPECT_EQ(linted.exit_code, 0);
  EXPECT_EQ(linted.out, "<stdin>: no problems\n");
}

TEST(ConfigCommand, ErrorsFailTheGateAndWarningsDoNot) {
  const Finished failed =
      run_frameowl({"config", "lint", "-", "--json", "-"}, "\nflush_period: 5\n" + preset("jank"));
  EXPECT_EQ(failed.exit_code, 1);
  EXPECT_EQ(json::parse(failed.out).at("schema"), 1);
  const json problem = json::parse(failed.out).at("problems").at(0);
  EXPECT_EQ(problem.at("line"), 2);
  EXPECT_EQ(problem.at("severity"), "error");
  EXPECT_EQ(problem.at("rule"), "unknown-field");
  EXPECT_THAT(problem.at("message").get<std::string>(), HasSubstr("flush_period_ms"));
  const Finished warned = run_frameowl({"config", "lint", "-"}, "\xEF\xBB\xBF" + preset("jank"));
  EXPECT_EQ(warned.exit_code, 0);
  EXPECT_THAT(warned.out, HasSubstr("<stdin>:1:1: warning:"));
}

TEST(ConfigCommand, FixChangesTheFileBehindALinkAndKeepsItsMode) {
  const TempDir folder;
  const std::string rest = preset("jank");
  const std::string file = folder.write("a.cfg", "// mine\n" + rest);
  const fs::perms mode = fs::perms::owner_read | fs::perms::owner_write | fs::perms::group_read;
  fs::permissions(file, mode);
  fs::create_symlink(file, folder.path("link.cfg"));
  const Finished fixed = run_frameowl({"config", "lint", folder.path("link.cfg"), "--fix"});
  EXPECT_EQ(fixed.exit_code, 0);
  EXPECT_THAT(fixed.out, HasSubstr("fixed 1 problem; no problems"));
  EXPECT_EQ(read_file(file), "# mine\n" + rest);
  EXPECT_EQ(fs::status(file).permissions(), mode);
  EXPECT_EQ(run_frameowl({"config", "lint", "-", "--fix"}, "// mine\n" + rest).out, "# mine\n" + rest);
}

TEST(ConfigCommand, UnreadableInputAndBadUsageExitWith2) {
  const TempDir folder;
  for (const auto& [arguments, cause] : std::vector<std::pair<std::vector<std::string>, std::string>>{
           {{"config", "lint", folder.path("absent.cfg")}, "absent.cfg cannot be read"},
           {{"config", "lint", folder.write("big.cfg", std::string(2 << 20, ' '))}, "limit of 1.0 MiB"},
           {{"config", "lint", "-", "--android", "34"}, "API level"},
           {{"config", "preset", "flight", "--app", "a"}, "did you mean \"flight-recorder\"?"},
           {{"config", "estimate", folder.write("bad.cfg", "buffers { size_kb: 4 }")},
            "bad.cfg:1: the config has no data source"},
       }) {
    const Finished refused = run_frameowl(arguments);
    EXPECT_EQ(refused.exit_code, 2) << cause;
    EXPECT_THAT(refused.err, HasSubstr(cause));
  }
}

TEST(ConfigCommand, EstimateSaysThatItsRatesAreAssumed) {
  const TempDir folder;
  const Finished estimated =
      run_frameowl({"config", "estimate", "-", "--json", folder.path("e.json")}, preset("flight-recorder"));
  EXPECT_EQ(estimated.exit_code, 0);
  EXPECT_THAT(estimated.out,
              AllOf(HasSubstr("assumed"), HasSubstr("Buffer 0 keeps the 31 s before a trigger")));
  const json result = json::parse(read_file(folder.path("e.json")));
  EXPECT_EQ(result.at("buffers").at(0).at("seconds_kept"), 32);
  EXPECT_EQ(result.at("buffers").at(0).at("basis"), "assumed");
  EXPECT_EQ(result.at("first_to_lose").at("layer"), "kernel");
}

TEST(ConfigCommand, EstimateMeasuresRatesFromATrace) {
  perfetto::writer::TraceWriter trace;
  const auto app = trace.process(100, "com.example.owl");
  trace.config({.sources = {{"linux.ftrace", 0}}});
  trace.slice(app, {kSecond, 3 * kSecond}, "work");
  trace.trace_stats({.buffers = {{.size_bytes = 64 << 20, .written_bytes = 16 << 20}}});
  const TempDir folder;
  const Finished estimated =
      run_frameowl({"config", "estimate", "-", "--trace", folder.write("t", trace.bytes()), "--json", "-"},
                   preset("jank"));
  ASSERT_EQ(estimated.exit_code, 0) << estimated.err;
  const json buffer = json::parse(estimated.out).at("buffers").at(0);
  EXPECT_EQ(buffer.at("basis"), "measured");
  EXPECT_EQ(buffer.at("mib_per_s"), 8);
  EXPECT_EQ(buffer.at("seconds_kept"), 8);
  EXPECT_THAT(estimated.out, HasSubstr("simulated"));
}

}  // namespace
}  // namespace frameowl::test
