#include "base/text.h"
#include "model/raw_json.h"
#include "tests/query/asked.h"
#include "tests/support/program.h"

namespace frameowl::test {
namespace {

using testing::HasSubstr;

TEST(QueryCommand, WritesEachFormAndKeepsTextAsText) {
  const std::string sql = "select 12 n, '=1+1' text, null missing, 0.5 half";
  const Finished table = run_frameowl({"query", example_path(), sql});
  EXPECT_EQ(table.out, " n  text  missing  half\n12  =1+1     NULL   0.5\n");
  EXPECT_THAT(table.err, HasSubstr("is simulated"));
  EXPECT_EQ(run_frameowl({"query", example_path(), sql, "--csv", "-"}).out,
            "n,text,missing,half\n12,'=1+1,,0.5\n");
  EXPECT_THAT(run_frameowl({"query", example_path(), sql, "--json", "-"}).out,
              HasSubstr(R"("rows":[[12,"=1+1",null,0.5]])"));
}

TEST(QueryCommand, ReadsSqlAsWindowsSavesIt) {
  EXPECT_EQ(
      run_frameowl({"query", example_path(), "--csv", "-"}, "\xEF\xBB\xBF-- mine\r\nSELECT 1 AS n;\r\n\r\n")
          .out,
      "n\n1\n");
}

TEST(QueryCommand, SaysThatAnEmptyTableWasNotRecorded) {
  EXPECT_THAT(run_frameowl({"query", example_path(), "select count(*) from stack_sample"}).err,
              HasSubstr("has nothing for the table stack_sample"));
}

TEST(QueryCommand, TheGuideShowsWhatEachQuestionGives) {
  const std::string guide = read_file(source_path("docs/query.md"));
  const auto block_after = [&](std::size_t& at, std::string_view fence) {
    const std::size_t start = guide.find(fence, at) + fence.size();
    at = guide.find("```\n", start) + 4;
    return guide.substr(start, at - 4 - start);
  };
  const bool has_real_traces = std::filesystem::exists(shared_path(""));
  std::size_t questions = 0;
  for (std::size_t at = 0; guide.find("```sql\n", at) != std::string::npos; ++questions) {
    const std::string sql = block_after(at, "```sql\n");
    const std::string shown = block_after(at, "```text\n");
    // The guide's answers are those of a real cold start; without it, the questions must at least run.
    const Finished asked = run_frameowl(
        {"query",
         has_real_traces
             ? shared_path("captures/android/perfetto/motog32_a15_cold_start.perfetto-trace").string()
             : example_path()},
        sql);
    EXPECT_EQ(asked.exit_code, 0) << sql << asked.err;
    if (has_real_traces) {
      EXPECT_EQ(asked.out, shown) << sql;
    }
  }
  EXPECT_EQ(questions, 10);
}

TEST(Budget, LimitsTheValueOfAQuery) {
  const TempDir folder;
  const auto check = [&](const std::string& sql, const std::string& limit,
                         const std::string& file = example_path()) {
    return run_frameowl({"check", file, "--budget",
                         folder.write("budget.toml", "[queries]\nn = \"" + sql + "\"\n[max]\n" + limit)});
  };
  const std::string compiles = "select count(*) from slice where name = 'shader_compile'";
  EXPECT_EQ(check(compiles, "query.n = 100").exit_code, 0);
  EXPECT_EQ(check(compiles, "query.n = 0").exit_code, 1);
  // No count passes for want of a source, or of the file's end.
  EXPECT_EQ(
      check(compiles, "query.n = 100", source_path("tests/recording/versions/1-ios.frameowl")).exit_code, 3);
  EXPECT_EQ(
      check(compiles, "query.n = 100", folder.write("cut", read_file(example_path()).substr(0, 200'001)))
          .exit_code,
      3);
  EXPECT_EQ(check("select max(dur) from slice where name = 'none'", "query.n = 1").exit_code, 3);
  EXPECT_THAT(check("select dur from slice", "query.n = 1").err,
              HasSubstr("the query n: it does not give one number"));
  EXPECT_THAT(check(compiles, "query.m = 1").err, HasSubstr("query.m"));
}

TEST(Failure, IsJsonWhereJsonWasAskedFor) {
  const TempDir folder;
  const std::string none = folder.path() + "/none";
  for (const std::vector<std::string>& words :
       std::vector<std::vector<std::string>>{{"analyze", none},
                                             {"query", example_path(), "select x"},
                                             {"check", none},
                                             {"compare", "--before", none, "--after", none},
                                             {"config", "lint", none},
                                             {"metrics", "--no-such-flag"}}) {
    std::vector<std::string> line = words;
    line.insert(line.end(), {"--json", "-"});
    const Finished failed = run_frameowl(line);
    const RawValue error = parse_json(failed.out).value_or(RawValue());
    EXPECT_EQ(error["exit_code"].integer(), failed.exit_code) << words[0];
    EXPECT_THAT(failed.err, HasSubstr(error["error"].text() + "\n" + error["fix"].text()));
  }
}

TEST(Failure, ReplacesAnEarlierResultAndNothingElse) {
  const TempDir folder;
  const std::string result = folder.path() + "/result.json";
  ASSERT_EQ(run_frameowl({"analyze", example_path(), "--json", result}).exit_code, 0);
  run_frameowl({"analyze", "none", "--json=" + result});
  EXPECT_THAT(read_file(result), HasSubstr(R"("error":")"));
  const std::string other = folder.write("notes.txt", "mine");
  run_frameowl({"analyze", "--json", other});
  EXPECT_EQ(read_file(other), "mine");
}

}  // namespace
}  // namespace frameowl::test
