#include "model/raw_json.h"
#include "query/schema.h"
#include "query/table.h"
#include "tests/analysis/support/phone.h"
#include "tests/query/asked.h"

namespace frameowl::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

TEST(Tables, GiveTraceProcessorsRows) {
  SKIP_WITHOUT_SHARED();
  const RawValue cases = parse_json(read_file(shared_path("reference/queries.json"))).value();
  ASSERT_FALSE(cases.items().empty());
  for (const RawValue& each : cases.items()) {
    const frameowl::Run run = open_run(shared_path("captures/android/" + each["file"].text()), 2);
    query::Database database({{"real", &run}});
    Rows expected;
    for (const RawValue& row : each["rows"].items()) {
      std::string& text = expected.emplace_back();
      for (const RawValue& cell : row.items()) text += (text.empty() ? "" : "|") + cell.text();
    }
    EXPECT_EQ(rows_of(database, each["sql"].text()), expected) << each["sql"].text();
  }
}

TEST(Tables, AreAllInTheCatalogAndTheManual) {
  query::Database database({{"a", &example_run()}});
  const std::string manual = read_file(source_path("docs/query.md"));
  for (const query::Table& table : query::all_tables())
    EXPECT_EQ(std::ranges::count(query::schema(), table.name, &query::TableInfo::name), 1) << table.name;
  for (const query::TableInfo& table : query::schema()) {
    const std::string_view argument =
        table.name == "ancestor_slice" || table.name == "descendant_slice" ? "(0)" : "";
    EXPECT_EQ(error_of(database, fmt::format("select {} from {}{} limit 500", fmt::join(table.columns, ", "),
                                             table.name, argument)),
              "no error");
    EXPECT_THAT(manual, testing::HasSubstr(fmt::format("`{}", table.name)));
  }
  for (const catalog::Entry& example : query::examples())
    EXPECT_EQ(error_of(database, std::string(example.text("sql"))), "no error");
}

TEST(Tables, NestBinderCallsAmongTheSlices) {
  Phone phone;
  phone.slice(phone.ui, 0, 10, "outer");
  phone.slice(phone.server, 3, 4, "serve");
  phone.trace.at(at_ms(1), 0, phone.ui).binder_send(1, phone.server);
  phone.trace.at(at_ms(2), 1, phone.server).binder_receive(1);
  phone.trace.at(at_ms(5), 1, phone.server).binder_send(2, phone.ui, writer::BinderLeg::kReply);
  phone.trace.at(at_ms(6), 0, phone.ui).binder_receive(2);
  phone.trace.at(at_ms(20), 0, phone.ui).begin("open");
  const Analyzed found = phone.analyze();
  query::Database database({{"a", &found.trace}});
  EXPECT_THAT(rows_of(database,
                      "select s.name, s.tid, s.dur, s.depth, p.name from thread_slice s left join slice p on "
                      "p.id = s.parent_id order by s.ts"),
              ElementsAre("outer|100|10000000|0|NULL", "binder transaction|100|5000000|1|outer",
                          "binder reply|201|3000000|0|NULL", "serve|201|1000000|1|binder reply",
                          "open|100|-1|0|NULL"));
  EXPECT_THAT(
      rows_of(database, "select d.name from slice s, descendant_slice(s.id) d where s.name = 'outer'"),
      ElementsAre("binder transaction"));
  EXPECT_THAT(rows_of(database, "select a.name from slice s, ancestor_slice(s.id) a where s.name = 'serve'"),
              ElementsAre("binder reply"));
}

TEST(Tables, TellEachStateAndItsWaker) {
  Phone phone;
  phone.run(phone.ui, 0, 2);
  phone.run(phone.worker, 0, 5);
  phone.wake(phone.worker, 4, phone.ui);
  phone.run(phone.ui, 6, 7, writer::Leaves::kPreempted);
  const Analyzed found = phone.analyze();
  query::Database database({{"a", &found.trace}});
  EXPECT_THAT(rows_of(database,
                      "select state, dur / 1000000, w.name from thread_state s join thread t using (utid) "
                      "left join thread w on w.utid = waker_utid where t.tid = 100 and dur > 0 order by ts"),
              ElementsAre("Running|2|NULL", "S|2|NULL", "R|2|worker", "Running|1|NULL"));
  EXPECT_THAT(
      rows_of(database, "select end_state from sched join thread using (utid) where tid = 100 order by ts"),
      ElementsAre("S", "R+"));
}

TEST(Tables, PutTheLogOnTheTracesClock) {
  Phone phone;
  phone.slice(phone.ui, 0, 10, "work");
  constexpr Nanos kWall = 1'700'000'000 * kSecond;
  phone.trace.clock_snapshot(at_ms(0), {{writer::Clock::kRealtime, kWall}});
  writer::Message line = phone.trace.message();
  line.number(3, 100).number(5, kWall + 4 * kMillisecond).text(6, "Owl").number(7, 5).text(8, "hoot");
  phone.trace.raw_packet(at_ms(9), phone.trace.message().message(39, phone.trace.message().message(1, line)));
  const Analyzed found = phone.analyze();
  query::Database database({{"a", &found.trace}});
  EXPECT_THAT(rows_of(database, "select ts, tid, prio, tag, msg from android_logs join thread using (utid)"),
              ElementsAre(fmt::format("{}|100|5|Owl|hoot", at_ms(4))));
}

TEST(Tables, JoinSeveralFilesWithoutMixingThem) {
  query::Database one({{"a", &example_run()}});
  query::Database two({{"a", &example_run()}, {"b", &example_run()}});
  for (const std::string join :
       {"slice x join thread_track k on k.id = x.track_id join thread using (utid) join process using (upid)",
        "counter x join counter_track k on k.id = x.track_id", "sched x join thread using (utid)",
        "share x join incident i on i.id = x.incident_id", "frame x join incident i on i.id = x.incident_id",
        "actual_frame_timeline_slice x join slice s on s.id = x.id and s.ts = x.ts"}) {
    const std::string count = rows_of(one, "select count(*) from " + join).at(0);
    EXPECT_NE(count, "0") << join;
    EXPECT_THAT(rows_of(two, "select x.file, count(*) from " + join + " group by 1"),
                ElementsAre("a|" + count, "b|" + count));
  }
}

TEST(Tables, ShareOutAllOfEachIncident) {
  query::Database database({{"a", &example_run()}});
  EXPECT_THAT(
      rows_of(
          database,
          "select id from incident i where lost != (select sum(lost) from share where incident_id = i.id)"),
      IsEmpty());
  EXPECT_THAT(
      rows_of(database,
              "select count(*) from frame where app_rank = 1 and verdict = 'late' and incident_id is null"),
      ElementsAre("0"));
}

TEST(Tables, GiveARecordingsSamplesWithTheirReasons) {
  const frameowl::Run run = open_run(source_path("tests/recording/versions/1-ios.frameowl"), 1);
  query::Database database({{"a", &run}});
  EXPECT_THAT(
      rows_of(database, "select distinct value is null, reason is null, dur > 0 from sample order by 1"),
      ElementsAre("0|1|1", "1|0|1"));
  EXPECT_THAT(rows_of(database, "select count(*) > 100 from frame where frame_time > 0"), ElementsAre("1"));
}

}  // namespace
}  // namespace frameowl::test
