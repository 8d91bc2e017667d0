#include "tests/support/damage.h"

#include <gmock/gmock.h>

#include <random>

#include "base/error.h"
#include "recording/reader.h"
#include "recording/writer.h"
#include "tests/support/files.h"

namespace frameowl::recording {
namespace {

using State = RecordingInfo::State;
using testing::HasSubstr;
using testing::ThrowsMessage;

class DamagedRecording : public testing::Test {
 protected:
  // Each second has its number as a value, and two frames. `saved_at` gets the file's size after each.
  std::string write(int seconds) {
    RecordingInfo info{.subject = {.platform = "ios"}, .duration = seconds * kSecond};
    Writer writer(path, info, true);
    saved_at = {std::filesystem::file_size(path)};
    for (int second = 1; second <= seconds; ++second) {
      const Nanos time = second * kSecond;
      writer.add(RawEvent{.source = "phone", .arrival = time - 1});
      writer.add(Tick{time, {{{"m.a"}, 1.0 * second}}, {{time - 20}, {time - 10, 10}}});
      if (second == 2) writer.add(Mark{time, Mark::kScene, "menu"});
      writer.commit();
      saved_at.push_back(std::filesystem::file_size(path));
    }
    writer.finish(info);
    return test::read_file(path);
  }

  Recording read(const std::string& bytes) const { return Reader(folder.write("copy", bytes)).read_all(); }

  static void expect_true_values(const Recording& recording) {
    for (const Series& series : recording.series) {
      for (std::size_t tick = 0; tick < recording.ticks.size(); ++tick) {
        const Measured value = series.at(tick).value_or(Measured());
        EXPECT_TRUE(!value || *value == to_seconds(recording.ticks[tick]));
      }
    }
  }

  static std::string flipped(std::string bytes, std::size_t place) {
    bytes[place] = static_cast<char>(bytes[place] ^ (1 << place % 8));
    return bytes;
  }

  test::TempDir folder;
  std::string path = folder.path("run");
  std::vector<std::size_t> saved_at;
};

TEST_F(DamagedRecording, EachBeginningHasAllThatWasSavedByThen) {
  const std::string file = write(4);
  for (std::size_t size = saved_at[0]; size < file.size(); ++size) {
    const Recording recording = read(file.substr(0, size));
    const auto saved = std::ranges::upper_bound(saved_at, size) - saved_at.begin() - 1;
    ASSERT_GE(std::ssize(recording.ticks), saved) << size;
    ASSERT_EQ(recording.frames.size(), 2 * recording.ticks.size());
    ASSERT_EQ(recording.info.state, State::kInterrupted);
    ASSERT_TRUE(recording.damaged.empty());
  }
}

TEST_F(DamagedRecording, NoFlippedBitGoesUnnoticedOrChangesAValue) {
  const std::string file = write(4);
  for (std::size_t place = 0; place < file.size(); ++place) {
    try {
      const Recording recording = read(flipped(file, place));
      ASSERT_TRUE(!recording.damaged.empty() || recording.info.state == State::kInterrupted) << place;
      expect_true_values(recording);
    } catch (const Error&) {
      // Only the file's own header has no second copy.
      ASSERT_LT(place, 24U);
    }
  }
}

TEST_F(DamagedRecording, LosesOnlyTheSecondThatWasHit) {
  const std::string file = write(10);
  const Recording recording = read(flipped(file, saved_at[5] - 1));
  EXPECT_EQ(recording.info.state, State::kFinished);
  EXPECT_EQ(recording.ticks.size(), 10U);
  EXPECT_EQ(recording.frames.size(), 18U);
  EXPECT_EQ(recording.series.at(0).at(4)->reason(), "damaged");
  EXPECT_EQ(**recording.series.at(0).at(5), 6);
  EXPECT_THAT(recording.damaged, testing::ElementsAre(Interval{3 * kSecond, 5 * kSecond}));
  EXPECT_THAT([&] { Reader(folder.path("copy")).for_each_entry([](const RawEvent&) {}, [](const Tick&) {}); },
              ThrowsMessage<Error>(HasSubstr("near 5 s fails its checksum")));
}

TEST_F(DamagedRecording, RecoversWithinAMinuteFromLosingItsBeginning) {
  std::string file = write(70);
  file.resize(saved_at.back());
  std::fill(file.begin() + 24, file.begin() + static_cast<std::ptrdiff_t>(saved_at[3]), '\0');
  const Recording recording = read(file);
  EXPECT_EQ(recording.info.subject.platform, "ios");
  EXPECT_EQ(recording.ticks.size(), 70U);
  EXPECT_EQ(**recording.series.at(0).at(59), 60);
  EXPECT_EQ(recording.damaged.at(0).start, 0);
}

TEST_F(DamagedRecording, TakesNothingOfAnotherRunThatFollowsOrWasOverwritten) {
  const std::string longer = write(10);
  const std::string shorter = write(3);
  for (const std::string& file : {shorter + longer, shorter + longer.substr(shorter.size())}) {
    const Recording recording = read(file);
    EXPECT_EQ(recording.ticks.size(), 3U);
    EXPECT_FALSE(recording.damaged.empty());
  }
}

TEST_F(DamagedRecording, SaysThatAnAttachmentIsDamaged) {
  Writer writer(path, {}, true);
  const std::int64_t id = writer.attach({.kind = Attachment::kTrace}, "the trace");
  writer.finish({});
  const std::string file = test::read_file(path);
  const Reader reader(folder.write("copy", flipped(file, file.find("the trace"))));
  EXPECT_THAT([&] { reader.attachment_bytes(id); }, ThrowsMessage<Error>(HasSubstr("attachment 1 fails")));
  EXPECT_FALSE(reader.read_all().damaged.empty());
}

TEST_F(DamagedRecording, AnyDamageLeavesOnlyTrueValues) {
  const std::string file = write(20);
  std::mt19937 random(1);
  int read_in_part = 0;
  for (int round = 0; round < 300; ++round) {
    try {
      expect_true_values(read(test::damaged(file, random)));
      ++read_in_part;
    } catch (const Error& error) {
      EXPECT_EQ(error.kind(), Error::Kind::kInput);
    }
  }
  EXPECT_GT(read_in_part, 200);
}

}  // namespace
}  // namespace frameowl::recording
