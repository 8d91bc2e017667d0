#include <gmock/gmock.h>

#include <random>

#include "devices/ios/codec/jetsam.h"
#include "devices/wire/bytes.h"
#include "fuzz/ios/kernel_records.h"
#include "import/kdebug/reader.h"
#include "model/live/screen.h"
#include "sim/ios/instruments/activity_stream.h"
#include "sim/ios/instruments/kernel_stream.h"
#include "tests/devices/ios/services/simulated_link.h"
#include "tests/support/damage.h"

namespace frameowl::devices::ios {
namespace {

class TraceBytes : public testing::Test {
 protected:
  SimulatedLink link_{"26", "jank_every = 0.5"};
  sim::Iphone& phone_ = link_.simulator.phone();
  const std::string activity_ =
      sim::activity_opening() +
      sim::activity_rows_of(phone_, {380 * kMillisecond, 520 * kMillisecond}, {true, 1001, true});
  std::mt19937 random_{1};
};

TEST_F(TraceBytes, ActivityRowsSurviveAnyCuts) {
  const std::vector<ActivityRow> whole = ActivityDecoder().feed(activity_);
  const auto line = std::ranges::find(whole, false, &ActivityRow::is_signpost);
  ASSERT_NE(line, whole.end());
  EXPECT_EQ(std::tuple(line->message, line->type, line->pid),
            std::tuple("Slow update, in ms: 83", "Error", 1001));
  const auto frame = std::ranges::find(whole, "FrameLifetime", &ActivityRow::name);
  EXPECT_EQ(frame->ticks,
            sim::Iphone::ticks(link_.truth().frames({380 * kMillisecond, kSecond}).at(0)) + sim::kSleptTicks);
  for (int round = 0; round < 50; ++round) {
    ActivityDecoder decoder;
    std::vector<ActivityRow> rows;
    for (std::string_view rest = activity_; !rest.empty();) {
      const std::size_t size = std::min<std::size_t>(rest.size(), random_() % 99);
      std::ranges::move(decoder.feed(rest.substr(0, size)), std::back_inserter(rows));
      rest.remove_prefix(size);
    }
    ASSERT_EQ(rows, whole);
  }
}

TEST_F(TraceBytes, DamagedOnesAreReadOrRefused) {
  const std::string stackshot = sim::stackshot_of(phone_);
  EXPECT_EQ(read_stackshot(stackshot).tasks.size(), 4U);
  int activities = 0;
  int stackshots = 0;
  for (int round = 0; round < 200; ++round) {
    activities +=
        fault_of([&] { ActivityDecoder().feed(test::damaged(activity_, random_)); }) == "bad-data" ? 1 : 0;
    stackshots += fault_of([&] { read_stackshot(test::damaged(stackshot, random_)); }) == "bad-data" ? 1 : 0;
  }
  EXPECT_GT(std::min(activities, stackshots), 0);
}

TEST(ActivityLimits, AValueThatDoublesItselfOrNestsWithoutEndIsRefused) {
  const auto words = [](std::initializer_list<int> turn, int turns) {
    std::string bytes("\x00\xC0", 2);
    for (int i = 0; i < turns; ++i) {
      for (const int word : turn) append_le(bytes, word, 2);
    }
    return bytes;
  };
  EXPECT_EQ(fault_of([&] { ActivityDecoder().feed(words({0x6500, 0x6902}, 10)); }), "none");
  EXPECT_EQ(fault_of([&] { ActivityDecoder().feed(words({0x6500, 0x6902}, 40)); }), "bad-data");
  EXPECT_EQ(fault_of([&] { ActivityDecoder().feed(words({0x6901}, 100)); }), "bad-data");
  EXPECT_EQ(fault_of([&] { ActivityDecoder().feed(words({0x8000}, 700'000)); }), "bad-data");
}

TEST(Jetsam, OnlyTheProcessWithAReasonWasKilled) {
  const std::string report =
      "{\"bug_type\":\"298\"}\r\n"
      R"({"memoryStatus": {"pageSize": 16384}, "processes": [
      {"pid": 5, "rpages": 9}, {"pid": 7, "rpages": 64, "reason": "vm-pageshortage"}]})";
  EXPECT_THAT(memory_kill_in(report, 7), testing::Optional(testing::FieldsAre("vm-pageshortage", 1 << 20)));
  EXPECT_FALSE(memory_kill_in(report, 5));
  std::mt19937 random(1);
  for (int round = 0; round < 500; ++round) {
    const std::optional<MemoryKill> kill = memory_kill_in(test::damaged(report, random), 7);
    EXPECT_TRUE(!kill || (!kill->reason.empty() && kill->bytes.value_or(1) > 0));
  }
}

void expect_in_order(const frameowl::Run& run) {
  for (const Thread& thread : run.threads) {
    EXPECT_TRUE(std::ranges::is_sorted(thread.states, {}, &StateChange::start));
    for (const StateChange& change : thread.states) EXPECT_LT(change.cpu, run.cpus.size());
    for (const Slice& slice : thread.slices) {
      EXPECT_LE(slice.start, slice.end);
      EXPECT_TRUE(slice.parent == kNone || slice.end <= thread.slices[slice.parent].end);
    }
  }
  for (const Delay& delay : run.delays) EXPECT_FALSE(delay.span.empty());
}

TEST(KernelRun, IsInOrderWhateverTheRecordsAndSurvivesItsFile) {
  std::mt19937 random(1);
  for (int round = 0; round < 100; ++round) {
    std::string bytes(2400, '\0');
    for (char& byte : bytes) byte = static_cast<char>(random());
    const kdebug::Capture capture = capture_from_any(bytes);
    expect_in_order(kdebug::run_of(capture));
    const std::string file = kdebug::write_capture(capture, capture.span);
    const kdebug::Capture read = kdebug::read_capture(file);
    EXPECT_TRUE(read.records == capture.records && read.images == capture.images &&
                read.span == capture.span);
    try {
      expect_in_order(kdebug::run_of(kdebug::read_capture(test::damaged(file, random))));
    } catch (const Error& error) {
      EXPECT_EQ(error.kind(), Error::Kind::kInput);
    }
  }
}

// A tick is a millisecond.
class Swaps : public testing::Test {
 protected:
  void swap(std::uint64_t at, std::uint64_t id) {
    screen_.add_swap({at, {id}, 0, kdebug::kSwapOnGlass}, timebase_);
  }
  void evidence(std::uint32_t id, std::uint64_t at, std::array<std::uint64_t, 4> with = {}) {
    screen_.add_evidence({at, with, 0, id}, timebase_);
  }
  std::vector<kdebug::Screen::Frame> frames() {
    std::vector<kdebug::Screen::Frame> all;
    while (const auto frame = screen_.take(kMaxTime)) all.push_back(*frame);
    return all;
  }

  kdebug::Timebase timebase_{kMillisecond, 1};
  kdebug::Screen screen_;
};

TEST_F(Swaps, AnIdCountsOnceUnlessIdsNeverChange) {
  for (const int at : {100, 101, 116, 132}) swap(at, 1);
  EXPECT_EQ(frames().size(), 3U);
  for (const int at : {148, 164, 180}) swap(at, 2);
  EXPECT_EQ(frames().size(), 1U);
}

TEST_F(Swaps, AHitchAfterARestIsAsLongAsItWasWaitedFor) {
  swap(1000, 1);
  evidence(kdebug::kCommit + 1, 3180);
  swap(3200, 2);
  evidence(kdebug::kStall, 3202, {2, 32, 3200, 3000});
  evidence(kdebug::kStallDetails, 3202, {2, 1, 0, 16});
  const kdebug::Screen::Frame late = frames().at(1);
  EXPECT_EQ(std::tuple(late.ends_rest, late.wait, late.due),
            std::tuple(false, 184 * kMillisecond, 3032 * kMillisecond));
}

TEST_F(Swaps, AWordAboutAnotherTimeMakesNoRest) {
  swap(1000, 1);
  evidence(kdebug::kCommit + 1, 1480);
  swap(1500, 2);
  evidence(kdebug::kFrameInfo, 1502, {2, 1470, 77777});
  EXPECT_FALSE(frames().at(1).ends_rest);
}

}  // namespace
}  // namespace frameowl::devices::ios
