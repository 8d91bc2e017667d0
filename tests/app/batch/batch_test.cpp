#include <gmock/gmock.h>

#include <filesystem>
#include <nlohmann/json.hpp>

#include "app/batch/seen_incidents.h"
#include "app/library/library.h"
#include "import/perfetto/reader.h"
#include "sim/perfetto_writer/trace_writer.h"
#include "tests/support/files.h"
#include "tests/support/program.h"

namespace frameowl {
namespace {

using nlohmann::json;
using testing::HasSubstr;

class Batch : public testing::Test {
 protected:
  Batch() {
    std::filesystem::create_directories(folder.path("in/night"));
    folder.write("in/a.pftrace", trace);
    folder.write("in/night/=b, c.pftrace", trace);
    folder.write("in/notes.txt", "not a trace");
    folder.write("in/.hidden", "not a trace");
  }

  json run() const {
    const test::Finished batch =
        test::run_frameowl({"batch", folder.path("in"), "-o", folder.path("in/out"), "--json", "-"});
    EXPECT_EQ(batch.exit_code, 0) << batch.err;
    return json::parse(batch.out);
  }
  std::string table(const std::string& name) const { return test::read_file(folder.path("in/out/" + name)); }

  test::TempDir folder;
  std::string trace = test::read_file(test::source_path("examples/scroll.perfetto-trace"));
};

TEST_F(Batch, RefusesAJsonThatWouldReplaceATableOrNotBeWritten) {
  const std::string in = folder.path("in");
  const std::string out = folder.path("out");
  EXPECT_EQ(test::run_frameowl({"batch", in, "-o", out, "--json", out + "/runs.csv"}).exit_code, 2);
  EXPECT_EQ(test::run_frameowl({"batch", in, "-o", out, "--list", "--json", "-"}).exit_code, 2);
}

TEST_F(Batch, AddsUpWhatAnalyzeFindsAndGivesABadFileItsError) {
  const json app = json::parse(test::run_frameowl({"analyze", "-", "--json", "-"}, trace).out)["apps"][0];
  const json summary = run();
  EXPECT_EQ(summary["schema"], 1);
  EXPECT_EQ(summary["files"], 3);
  EXPECT_EQ(summary["failed"], 1);
  EXPECT_EQ(summary["simulated"], 2);
  EXPECT_EQ(summary["incidents"], 2 * app["incidents"].size());
  EXPECT_EQ(summary["culprits"][0]["culprit"], app["culprits"][0]["culprit"]);
  EXPECT_EQ(summary["culprits"][0]["runs"], 2);
  EXPECT_NEAR(summary["culprits"][0]["lost_ms"], 2 * app["culprits"][0]["lost_ms"].get<double>(), 1e-5);
  EXPECT_THAT(table("runs.csv"), HasSubstr("," + app["fps"].dump() + ","));
  EXPECT_THAT(table("runs.csv"), testing::ContainsRegex("notes.txt,[^\n]*is not a [^\n]*,,,,,,,,,,,,,,,,\n"));
  EXPECT_EQ(std::ranges::count(table("incidents.csv"), '\n'), 1 + 2 * app["incidents"].size());
}

TEST_F(Batch, TagsEachRunAndMarksOnlyATableThatExcelWouldMisread) {
  run();
  EXPECT_THAT(table("runs.csv"), testing::StartsWith("file,"));
  test::run_frameowl({"batch", folder.path("in"), "-o", folder.path("in/out"), "--tag", "渠道=测试"});
  EXPECT_THAT(table("runs.csv"), testing::AllOf(testing::StartsWith("\xEF\xBB\xBF"
                                                                    "file,"),
                                                HasSubstr(",渠道=测试,")));
  EXPECT_EQ(std::ranges::count(table("runs.csv"), '\n'), 4);
}

TEST_F(Batch, MarksSimulatedRowsAndNeverAddsThemToRealOnes) {
  std::string real = trace;
  real.at(real.find(perfetto::kSimulatedFingerprintPrefix)) = 'x';
  folder.write("in/real.pftrace", real);
  const json culprits = run()["culprits"];
  const auto of_real = std::find_if(culprits.begin(), culprits.end(),
                                    [](const json& one) { return one["simulated"] == false; });
  ASSERT_NE(of_real, culprits.end());
  EXPECT_EQ((*of_real)["culprit"], culprits[0]["culprit"]);
  EXPECT_EQ((*of_real)["runs"], 1);
  EXPECT_EQ(culprits[0]["runs"], 2);
  for (const char* name : {"incidents.csv", "culprits.csv"})
    EXPECT_THAT(table(name), testing::AllOf(HasSubstr(",simulated\n"), HasSubstr(",1\n"), HasSubstr(",0\n")));
}

TEST_F(Batch, ResumesAfterATornJournalAndReadsAChangedFileAgain) {
  run();
  const std::string runs = table("runs.csv");
  EXPECT_EQ(run()["resumed"], 2);
  EXPECT_EQ(table("runs.csv"), runs);

  const std::string journal = table(".batch-journal");
  folder.write("in/out/.batch-journal", journal.substr(0, 200));
  EXPECT_EQ(run()["resumed"], 0);
  EXPECT_EQ(table("runs.csv"), runs);

  folder.write("in/a.pftrace", trace.substr(0, trace.size() / 2));
  const json changed = run();
  EXPECT_EQ(changed["resumed"], 1);
  EXPECT_EQ(changed["partial"], 1);
}

TEST_F(Batch, AddsEachRunToTheLibraryOnceEvenIfAnEarlierBatchReadIt) {
  run();
  for (int night = 0; night < 2; ++night) {
    test::run_program({"env", "FRAMEOWL_HOME=" + folder.path("home"), test::binary_path("frameowl"), "batch",
                       folder.path("in"), "-o", folder.path("in/out"), "--add-to-library"});
    EXPECT_EQ(library::Library(folder.path("home")).list().size(), 2U);
  }
}

TEST_F(Batch, CountsOnceWhatOverlappingSnapshotsShare) {
  namespace writer = perfetto::writer;
  std::filesystem::remove_all(folder.path("in"));
  std::filesystem::create_directories(folder.path("in"));
  // Each holds the stalls up to its own, by a clock that is some nanoseconds off.
  for (int snapshot = 1; snapshot <= 3; ++snapshot) {
    writer::TraceWriter ring;
    const writer::Task app = ring.process(100, "com.example.owl", 10'123);
    for (int stall = 1; stall <= snapshot; ++stall) {
      const Nanos start = stall * kSecond + Nanos{17} * snapshot;
      ring.slice(app, {start, start + 150 * kMillisecond}, "load", 0);
    }
    folder.write("in/" + std::to_string(snapshot) + ".pftrace", ring.bytes());
  }
  const json summary = run();
  EXPECT_EQ(summary["incidents"], 3);
  EXPECT_EQ(summary["repeated_incidents"], 3);
  EXPECT_EQ(summary["culprits"][0]["lost_ms"], 450);
  EXPECT_EQ(std::ranges::count(table("incidents.csv"), '\n'), 1 + 3);
}

TEST(SeenIncidents, GoToTheSnapshotThatKnowsTheirCause) {
  batch::RunRow blind = {.end_ns = 9, .pid = 100, .incidents = {{"frame", 5, 7, 2, "unknown"}}};
  batch::RunRow seeing = {.end_ns = 8, .pid = 100, .incidents = {{"frame", 6, 8, 2, "gc"}}};
  batch::SeenIncidents seen;
  EXPECT_FALSE(seen.claim_known(blind));
  EXPECT_TRUE(seen.claim_known(seeing));
  EXPECT_EQ(seen.drop_repeats(blind), 1U);
  EXPECT_EQ(seen.drop_repeats(seeing), 0U);
}

TEST_F(Batch, RefusesPathsWithNoFile) {
  const test::Finished batch = test::run_frameowl({"batch", folder.path("none"), "-o", folder.path("out")});
  EXPECT_EQ(batch.exit_code, 2);
  EXPECT_THAT(batch.err, HasSubstr("there is no file in"));
}

}  // namespace
}  // namespace frameowl
