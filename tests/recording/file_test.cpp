#include <gmock/gmock.h>
#include <sys/resource.h>

#include <cmath>
#include <csignal>
#include <fstream>
#include <random>

#include "base/error.h"
#include "recording/event_codec.h"
#include "recording/reader.h"
#include "recording/sqlite/database.h"
#include "recording/writer.h"
#include "tests/support/files.h"

namespace frameowl::recording {
namespace {

using State = RecordingInfo::State;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

RawValue any_value(std::mt19937_64& random, int depth) {
  const auto bytes = [&] {
    std::string text(random() % 6, '\0');
    for (char& c : text) c = static_cast<char>(random());
    return text;
  };
  const auto list = [&](std::size_t size) {
    RawValue::List items;
    while (items.size() < size) items.push_back(any_value(random, depth + 1));
    return items;
  };
  const std::size_t size = random() % 4;
  switch (random() % (depth < 4 ? 15 : 11)) {
    case 0: return {};
    case 1: return random() % 2 == 0;
    case 2: return static_cast<std::int64_t>(random());
    case 3: return RawValue::unsigned_integer(random());
    case 4: return std::bit_cast<double>(random());
    case 5: return NAN * 1.0;
    case 6: return bytes();
    case 7: return RawValue::data(bytes());
    case 8: return RawValue::date(std::bit_cast<double>(random()));
    case 9: return RawValue::uuid(bytes());
    case 10: return RawValue::reference(random());
    case 11: return RawValue::array(list(size));
    case 12: return RawValue::set(list(size));
    case 13: return RawValue::from_columns(list(size), list(size));
    default: return RawValue::object(bytes(), RawValue::from_columns(list(size), list(size)));
  }
}

TEST(EventCodec, KeepsEveryBitOfAnyEventAndRefusesEveryCut) {
  std::mt19937_64 random(1);
  for (int round = 0; round < 300; ++round) {
    const RawEvent event{"ios.gpu", -round, "a:b:", random(), round, any_value(random, 0), round % 2 == 0};
    std::string bytes;
    append_event(event, bytes);
    std::vector<RawEvent> read;
    ASSERT_TRUE(for_each_event(bytes, [&](const RawEvent& copy) { read.push_back(copy); }));
    const auto fields = [](const RawEvent& e) {
      return std::tie(e.source, e.channel, e.selector, e.sequence, e.arrival, e.decoded);
    };
    EXPECT_EQ(fields(read.at(0)), fields(event));
    EXPECT_TRUE(read.at(0).value == event.value);
    EXPECT_FALSE(for_each_event(bytes.substr(0, 1 + random() % (bytes.size() - 1)), [](const RawEvent&) {}));
    bytes[random() % bytes.size()] = static_cast<char>(random());
    for_each_event(bytes, [](const RawEvent&) {});
  }
}

class RecordingFile : public testing::Test {
 protected:
  static RecordingInfo info() {
    return {.subject = {.platform = "ios", .phone_name = "Owl's", .simulated = true, .warnings = {"a", "b"}},
            .plan = {"ios", "com.example.owl", {"m.b", "m.a"}, 77, {{"gauge", "gauge.v2"}}},
            .started_unix_ms = 1'700'000'000'000,
            .tags = {{"build", "007"}, {"note", ""}}};
  }
  static Tick tick(int second, std::vector<Sample> samples = {}) {
    return {second * kSecond, std::move(samples)};
  }

  test::TempDir folder;
  // With characters that mean something in a URI.
  std::string path = folder.path("a run #1?%20.frameowl");
};

TEST_F(RecordingFile, GivesBackAllThatWasWritten) {
  const Receipt receipt{"once.v1", "gauge.v2", "g:1", 5, true};
  Tick first = tick(1, {{{"m.a"}, 0.0}, {{"m.b", "0"}, 0.1 + 0.2, receipt, 7 * kSecond}});
  first.frames = {{10, std::nullopt, std::nullopt}, {26, 16, -3}};
  first.marks = {{20, Mark::kCrash, "signal 11"}};
  Writer writer(path, info(), false);
  writer.add(RawEvent{.source = "one"});
  writer.add(first);
  writer.add(RawEvent{.source = "two"});
  writer.add(tick(2, {{{"m.a"}, Measured::missing("stale")}}));
  writer.add(tick(3, {{{"m.b", "0"}, 7.0}}));
  writer.add(Tick{.time = 4 * kSecond, .frames = {{40}}, .closing = true});
  writer.add(RawEvent{.source = "three"});
  writer.add(Mark{15, Mark::kScene, "=menu"});
  const std::int64_t id = writer.attach({.time = 9, .kind = Attachment::kScreenshot}, std::string("P\0G", 3));
  RecordingInfo end = info();
  end.duration = 3500 * kMillisecond;
  end.planned_duration = 9 * kSecond;
  end.failures = {"the command failed"};
  writer.finish(end);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path("")), {}), 1);
  EXPECT_TRUE(looks_like_recording(test::read_file(path)));

  const Reader reader(path);
  const Recording all = reader.read_all();
  EXPECT_EQ(all.info.state, State::kFinished);
  EXPECT_EQ(all.info.duration, end.duration);
  EXPECT_EQ(all.info.planned_duration, end.planned_duration);
  EXPECT_THAT(all.series.at(1).lengths, ElementsAre(7 * kSecond));
  EXPECT_THAT(all.damaged, ElementsAre());
  EXPECT_EQ(all.info.tags, end.tags);
  EXPECT_EQ(all.info.failures, end.failures);
  EXPECT_EQ(all.info.plan.metrics, end.plan.metrics);
  EXPECT_EQ(all.info.plan.versions, end.plan.versions);
  EXPECT_TRUE(all.info.subject.simulated);
  EXPECT_THAT(all.ticks, ElementsAre(kSecond, 2 * kSecond, 3 * kSecond));
  EXPECT_EQ(**all.series.at(0).at(0), 0);
  EXPECT_EQ(all.series.at(0).at(1)->reason(), "stale");
  EXPECT_EQ(**all.series.at(1).at(0), 0.1 + 0.2);
  EXPECT_FALSE(all.series.at(1).at(1).has_value());
  EXPECT_EQ(**all.series.at(1).at(2), 7);
  EXPECT_THAT(all.frames, ElementsAre(first.frames[0], first.frames[1], Present{40}));
  EXPECT_THAT(all.marks, ElementsAre(Mark{15, Mark::kScene, "=menu"}, first.marks[0]));
  EXPECT_EQ(all.attachments.at(0).size, 3U);
  EXPECT_EQ(reader.attachment_bytes(id), std::string("P\0G", 3));

  std::string order;
  reader.for_each_entry([&](const RawEvent& event) { order += event.source + " "; },
                        [&](const Tick& one) {
                          order += std::to_string(one.time / kSecond) + (one.closing ? "! " : " ");
                          if (one.time != kSecond) return;
                          EXPECT_EQ(one.samples.at(1).receipt, receipt);
                          EXPECT_EQ(one.marks, first.marks);
                        });
  EXPECT_EQ(order, "one 1 two 2 3 4! three ");

  reader.copy_as_tables(folder.path("tables"));
  const Database tables(folder.path("tables"), Database::Mode::kWrite);
  const auto answer = [&](const char* query) {
    Statement row(tables, query);
    return row.step() ? row.text(0) : "no row";
  };
  EXPECT_EQ(answer("SELECT group_concat(coalesce(value, reason)) FROM sample_rows WHERE metric = 'm.a'"),
            "0.0,stale");
  EXPECT_EQ(answer("SELECT group_concat(time_ns) FROM frames"), "10,26,40");
  EXPECT_EQ(answer("SELECT group_concat(text) FROM marks"), "signal 11,=menu");
  EXPECT_EQ(answer("SELECT count(*) FROM raw_events, receipts, attachments"), "3");
  EXPECT_THAT(answer("SELECT value FROM about WHERE section = 'run' AND name = 'frameowl'"),
              testing::MatchesRegex("[0-9]+[.][0-9]+[.][0-9]+"));
}

TEST_F(RecordingFile, CanBeReadWhileWrittenAndIsInterruptedWithoutAnEnd) {
  {
    Writer writer(path, info(), false);
    writer.add(tick(1));
    writer.commit();
    const Reader early(path);
    writer.add(tick(2));
    writer.commit();
    writer.add(tick(3));
    EXPECT_EQ(early.info().state, State::kRunning);
    EXPECT_EQ(early.read_all().ticks.size(), 1U);
    Reader(path).copy_to(folder.path("copy"));
    EXPECT_EQ(Reader(folder.path("copy")).read_all().ticks.size(), 2U);
  }
  const Reader late(path);
  EXPECT_EQ(late.info().state, State::kInterrupted);
  EXPECT_EQ(late.info().duration, 2 * kSecond);
}

TEST_F(RecordingFile, IsReadOnFromWhereItWasLeft) {
  Writer writer(path, info(), false);
  Recording growing;
  std::optional<Nanos> read_until;
  for (const Tick& next :
       {Tick{kSecond, {{{"m.a"}, 1.0}}, {{10}, {30}}}, Tick{2 * kSecond, {{{"m.b"}, 2.0}}, {{20}, {40}}},
        Tick{3 * kSecond, {{{"m.a"}, 3.0}}}, Tick{.time = 4 * kSecond, .frames = {{50}}, .closing = true}}) {
    writer.add(next);
    writer.commit();
    Reader(path).read_on(growing, read_until);
  }
  Reader(path).read_on(growing, read_until);
  EXPECT_THAT(growing.ticks, ElementsAre(kSecond, 2 * kSecond, 3 * kSecond));
  EXPECT_THAT(growing.frames, ElementsAre(Present{10}, Present{20}, Present{30}, Present{40}, Present{50}));
  ASSERT_EQ(growing.series.size(), 2U);
  EXPECT_FALSE(growing.series[0].at(1).has_value());
  EXPECT_EQ(**growing.series[0].at(2), 3);
  EXPECT_EQ(**growing.series[1].at(1), 2);
}

TEST_F(RecordingFile, IsReplacedOnlyOnRequestAndNeverWhileRunning) {
  Writer writer(path, info(), false);
  EXPECT_THAT([&] { Writer(path, info(), true); }, ThrowsMessage<Error>(HasSubstr("being recorded")));
  const Reader open_meanwhile(path);
  writer.add(tick(1));
  writer.finish(info());
  EXPECT_THAT([&] { require_free_path(path, false); }, ThrowsMessage<Error>(HasSubstr("exists already")));
  EXPECT_EQ(Reader(path).read_all().ticks.size(), 1U);
  Writer(path, info(), true).finish(info());
  EXPECT_EQ(Reader(path).read_all().ticks.size(), 0U);
}

TEST_F(RecordingFile, IsOneFileThatReadingLeavesAlone) {
  Writer writer(path, info(), false);
  writer.add(tick(1));
  writer.commit();
  const std::string bytes = test::read_file(path);
  EXPECT_EQ(Reader(path).read_all().ticks.size(), 1U);
  EXPECT_EQ(test::read_file(path), bytes);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path("")), {}), 1);
  folder.write("copy-wal", test::read_file(test::source_path("tests/recording/versions/1-other-run.wal")));
  EXPECT_EQ(Reader(folder.write("copy", bytes)).read_all().ticks.size(), 1U);
}

TEST_F(RecordingFile, StopsOnceItIsDeletedOrOverwritten) {
  Writer deleted(path, info(), false);
  std::filesystem::remove(path);
  EXPECT_THAT([&] { deleted.commit(); }, ThrowsMessage<Error>(HasSubstr("moved or deleted")));
  Writer overwritten(path, info(), false);
  std::ofstream(path) << "other";
  overwritten.add(tick(1));
  EXPECT_THAT([&] { overwritten.commit(); }, ThrowsMessage<Error>(HasSubstr("another program has written")));
  EXPECT_EQ(test::read_file(path), "other");
}

TEST_F(RecordingFile, SaysThatItWasMovedAndIsWholeUnderItsNewName) {
  {
    Writer writer(path, info(), false);
    std::filesystem::rename(path, folder.path("moved"));
    writer.add(tick(1));
    EXPECT_THAT([&] { writer.finish(info()); }, ThrowsMessage<Error>(HasSubstr("moved or deleted")));
  }
  EXPECT_EQ(Reader(folder.path("moved")).read_all().ticks.size(), 1U);
}

TEST_F(RecordingFile, LeavesNothingWhereThereIsNoRoomToBegin) {
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit small{100, usual.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &small);
  std::string next_step;
  try {
    Writer(path, info(), false).commit();
  } catch (const Error& error) {
    next_step = error.next_step().english();
  }
  setrlimit(RLIMIT_FSIZE, &usual);
  std::signal(SIGXFSZ, handler);
  EXPECT_THAT(next_step, HasSubstr("Nothing was recorded"));
  EXPECT_TRUE(std::filesystem::is_empty(folder.path("")));
}

TEST_F(RecordingFile, TakesMarksFromOthersWhileItRuns) {
  const Mark mark{5, Mark::kScene, "two\nlines"};
  EXPECT_FALSE(send_mark(path, mark));
  Writer writer(path, info(), false);
  writer.live_file().announce(folder.path("running"));
  EXPECT_THAT(running_recordings(folder.path("running")), ElementsAre(std::filesystem::canonical(path)));
  EXPECT_TRUE(send_mark(path, mark));
  EXPECT_THAT(writer.live_file().take_marks(), ElementsAre(mark));
  EXPECT_THAT(writer.live_file().take_marks(), ElementsAre());
  writer.finish(info());
  EXPECT_THAT(running_recordings(folder.path("running")), ElementsAre());
}

TEST_F(RecordingFile, NamesWhatIsWrongWithABadFile) {
  Writer(path, info(), false).finish(info());
  const auto refuses = [](const std::string& file, const char* cause) {
    EXPECT_THAT([&] { Reader(file).read_all(); }, ThrowsMessage<Error>(HasSubstr(cause)));
  };
  refuses(folder.path("none"), "No such file");
  refuses(folder.write("empty", ""), "is not a recording");
  refuses(folder.write("text", std::string(200, 'x')), "is not a recording");
  std::string bytes = test::read_file(path);
  refuses(folder.write("cut", bytes.substr(0, 50)), "damaged or cut short");
  bytes[8] = 99;
  refuses(folder.write("later", bytes), "format version 99");
}

}  // namespace
}  // namespace frameowl::recording
