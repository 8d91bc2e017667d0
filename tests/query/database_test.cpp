#include <rapidcheck/gtest.h>

#include "tests/query/asked.h"

namespace frameowl::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

query::Database& two_files() {
  static query::Database database({{"a", &example_run()}, {"b", &example_run()}});
  return database;
}

std::string any_of(const std::vector<std::string>& choices) { return *rc::gen::elementOf(choices); }

// The copy is an ordinary table, whose every row SQLite itself filters.
RC_GTEST_PROP(Database, FindsTheRowsThatAScanFinds, ()) {
  rows_of(two_files(), "create table if not exists copied as select * from slice");
  const int row = *rc::gen::inRange(0, 4000);
  const auto value_of = [&](const std::string& column) {
    const std::string value =
        fmt::format("(select {} from copied where rowid = {})", column, row + *rc::gen::inRange(0, 3));
    return any_of(
        {value, value, value, value + " + 0.5", value + " * 1.0", value + " || ''", "null", "'x'", "1e300"});
  };
  const auto filter = [&] {
    const std::string column = any_of({"id", "ts", "ts", "track_id", "name", "parent_id", "file", "depth"});
    return any_of({column + any_of({" = ", " = ", " < ", " <= ", " > ", " >= "}) + value_of(column),
                   column + " in (" + value_of(column) + ", " + value_of(column) + ")",
                   any_of({"name glob 'Chor*'", "name like '%DRAW%'", "name = 'DRAW' collate nocase",
                           "name is null"})});
  };
  const std::string where = filter() + any_of({" and ", " and ", " or "}) + filter();
  const std::string shape = any_of({"select count(*), total(id) from {} where {}",
                                    "select name, count(*) from {} where {} group by name",
                                    "select name from {} where {} order by name limit 40"});
  RC_ASSERT(rows_of(two_files(), fmt::format(fmt::runtime(shape), "slice", where)) ==
            rows_of(two_files(), fmt::format(fmt::runtime(shape), "copied", where)));
}

RC_GTEST_PROP(Database, TakesAnyTextOrSaysWhyNot, ()) {
  std::string sql;
  for (int words = *rc::gen::inRange(0, 9); words > 0; --words)
    sql += any_of({"select ", "1", ";", "'", "\"", "--", "\n", "/*", "*/", "include perfetto module ", "x",
                   "\xff", std::string(1, '\0'), "create perfetto view v as "});
  query::Database database({});
  RC_ASSERT(!error_of(database, sql).empty());
}

TEST(Database, NarrowsAJoinByTimeAsAScanWould) {
  rows_of(two_files(), "create table runs as select * from sched; create index by_thread on runs(utid, ts)");
  const auto overlaps = [](const std::string& table) {
    return rows_of(two_files(), "select count(*), total(c.dur) from thread_slice s cross join " + table +
                                    " c on c.utid = s.utid and c.ts between s.ts and s.ts + s.dur");
  };
  EXPECT_EQ(overlaps("sched"), overlaps("runs"));
  EXPECT_THAT(overlaps("sched"), testing::Not(ElementsAre("0|0")));
}

TEST(Database, SplitsStatementsOnlyBetweenThem) {
  EXPECT_THAT(rows_of(two_files(), "select 0; /* ; */ select ';' -- it's; the last\n; -- done"),
              ElementsAre(";"));
}

TEST(Database, SpeaksTraceProcessorsDialect) {
  EXPECT_THAT(rows_of(two_files(),
                      "INCLUDE PERFETTO MODULE slices.with_context;\r\n"
                      "CREATE OR REPLACE PERFETTO TABLE few(name STRING) AS select str_split(name, '#', 1) "
                      "name from thread_slice "
                      "where name regexp '^Chor.*Frame' and ts between trace_start() and trace_end();"
                      "select distinct substr(name, 1, 7) from few"),
              ElementsAre("doFrame"));
}

TEST(Database, NamesTheNearestOfWhatItLacks) {
  EXPECT_THAT(error_of(two_files(), "select * from thread_states"),
              HasSubstr("nearest is the table thread_state"));
  EXPECT_THAT(error_of(two_files(), "select * from android_frames"), HasSubstr("nearest is the table frame"));
  EXPECT_THAT(error_of(two_files(), "include perfetto module android.binder; select 1"),
              HasSubstr("no module android.binder. The nearest is the table slice"));
  EXPECT_THAT(error_of(two_files(), "create virtual table x using span_join(sched, counter)"),
              HasSubstr("no SPAN_JOIN"));
  EXPECT_THAT(error_of(two_files(), "select * from owls"), HasSubstr("The tables are frame, incident"));
  EXPECT_THAT(error_of(two_files(), "select priority from sched"), HasSubstr("sched has id, ts, dur"));
}

TEST(Database, CannotWriteOrOpenAFile) {
  const TempDir folder;
  const std::string file = folder.path() + "/x.db";
  for (const std::string& sql :
       {"attach '" + file + "' as x", "vacuum into '" + file + "'", std::string("delete from slice"),
        std::string("pragma temp_store = file"), "select load_extension('" + file + "')"}) {
    EXPECT_THAT(error_of(two_files(), sql), HasSubstr("can only read")) << sql;
  }
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST(Database, CanBeStoppedAndAskedAgain) {
  int checks = 0;
  const query::Reader reader = {[](const std::vector<std::string>& /*columns*/) {},
                                [](std::span<const query::Cell> /*row*/) { return true; },
                                [&] { return ++checks > 3; }};
  EXPECT_THROW(
      two_files().run(
          "with recursive n(i) as (select 1 union all select i + 1 from n) select count(*) from n", reader),
      Error);
  EXPECT_THAT(rows_of(two_files(), "select 7"), ElementsAre("7"));
  EXPECT_THAT(error_of(two_files(), std::string(query::kLongestQuery + 1, ' ')), HasSubstr("longer than"));
}

}  // namespace
}  // namespace frameowl::test
