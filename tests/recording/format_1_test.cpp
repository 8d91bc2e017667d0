// The kept recordings of format 1, with the logs and the damage that such files meet.
#include <gmock/gmock.h>

#include <map>
#include <random>

#include "base/error.h"
#include "recording/reader.h"
#include "recording/sqlite/database.h"
#include "tests/support/files.h"

namespace frameowl::recording {
namespace {

using State = RecordingInfo::State;
using testing::HasSubstr;
using testing::ThrowsMessage;

std::string kept(const std::string& name) {
  return test::read_file(test::source_path("tests/recording/versions") / name);
}

class Format1 : public testing::Test {
 protected:
  // Reads the file with that log beside it, and expects that to change nothing in the folder.
  Recording read(const std::string& file, const std::string& log) {
    folder.write("run", file);
    folder.write("run-wal", log);
    const auto before = contents();
    Recording recording = Reader(path).read_all();
    EXPECT_TRUE(contents() == before);
    return recording;
  }

  std::map<std::string, std::string> contents() const {
    std::map<std::string, std::string> files;
    for (const auto& entry : std::filesystem::directory_iterator(folder.path()))
      files[entry.path()] = test::read_file(entry.path());
    return files;
  }

  static auto extent(const Recording& recording) {
    return std::tuple(recording.info.state, recording.info.started_unix_ms, recording.ticks,
                      recording.frames);
  }

  test::TempDir folder;
  std::string path = folder.path("run");
  // A reader kept its last seconds from being folded into the file.
  std::string killed = kept("1-killed.frameowl");
  std::string own_log = kept("1-killed.frameowl-wal");
};

TEST_F(Format1, AKilledRecordingOpensWholeWithItsOwnLog) {
  const Recording alone = read(killed, "");
  const Recording whole = read(killed, own_log);
  EXPECT_EQ(whole.info.state, State::kInterrupted);
  EXPECT_EQ(alone.ticks.size(), 3U);
  EXPECT_EQ(whole.ticks.size(), 6U);
  EXPECT_GT(whole.frames.size(), alone.frames.size());

  folder.write("run-shm", std::string(32768, 'x'));
  EXPECT_EQ(extent(read(killed, own_log)), extent(whole));
  Reader(path).copy_to(folder.path("copy"));
  EXPECT_EQ(extent(Reader(folder.path("copy")).read_all()), extent(whole));
}

TEST_F(Format1, AFileThatAFullDiskToreOpensWithItsOwnLog) {
  const Recording whole = read(killed, own_log);
  Reader(path).copy_to(folder.path("folded"));
  // The log's pages are folded in from the first on, until the file cannot grow.
  std::string torn = test::read_file(folder.path("folded"));
  ASSERT_GT(torn.size(), killed.size());
  torn.resize(killed.size());
  torn.replace(18, 2, killed, 18, 2);
  EXPECT_THROW(read(torn, ""), Error);
  EXPECT_EQ(extent(read(torn, own_log)), extent(whole));
  EXPECT_THROW(read(torn, kept("1-other-run.wal")), Error);
}

TEST_F(Format1, AnotherRunsLogIsNeverApplied) {
  for (const std::string& file : {kept("1-ios.frameowl"), kept("1-android.frameowl"), killed}) {
    const Recording alone = read(file, "");
    EXPECT_EQ(extent(read(file, kept("1-other-run.wal"))), extent(alone));
  }
  EXPECT_EQ(read(kept("1-ios.frameowl"), own_log).frames.size(), 349U);
}

TEST_F(Format1, AnEarlierStateOfItsOwnLogIsNeverApplied) {
  const Recording whole = read(killed, own_log);
  Reader(path).copy_to(folder.path("folded"));
  std::string folded = test::read_file(folder.path("folded"));
  folded.replace(18, 2, killed, 18, 2);
  for (std::size_t size = own_log.size(); size > 20'000; size -= 20'000) {
    EXPECT_EQ(extent(read(folded, own_log.substr(0, size))), extent(whole)) << size;
  }
}

TEST_F(Format1, DamageToItsStructureOrKeysIsRefused) {
  for (const char* change :
       {"UPDATE frames SET tick_ns = tick_ns | (1 << 39) WHERE tick_ns = 3000000000 AND position = 5",
        "UPDATE frames SET time_ns = time_ns | (1 << 38) WHERE tick_ns = 3000000000 AND position = 5",
        "DELETE FROM frames WHERE tick_ns = 3000000000 AND position = 5",
        "INSERT INTO samples VALUES (1, 9, 1, NULL)"}) {
    folder.write("run", kept("1-ios.frameowl"));
    Database(path, Database::Mode::kWrite).run(change);
    EXPECT_THAT([&] { Reader(path).read_all(); }, ThrowsMessage<Error>(HasSubstr("damaged"))) << change;
  }
  Database(path, Database::Mode::kWrite).run("PRAGMA user_version = 99");
  EXPECT_THAT([&] { Reader(path).read_all(); }, ThrowsMessage<Error>(HasSubstr("format version 99")));
  EXPECT_THAT([&] { read(killed.substr(0, 5000), ""); },
              ThrowsMessage<Error>(HasSubstr("damaged or cut short")));
}

TEST_F(Format1, NoFlippedBitLosesAFrameOrASampleUnnoticed) {
  const std::string file = kept("1-ios.frameowl");
  const auto counts = [](const Recording& recording) {
    std::size_t samples = 0;
    for (const Series& series : recording.series) samples += series.values.size();
    return std::pair(recording.frames.size(), samples);
  };
  const auto whole = counts(read(file, ""));
  std::mt19937 random(1);
  int refusals = 0;
  for (int round = 0; round < 300; ++round) {
    std::string flipped = file;
    const std::size_t place = random() % file.size();
    flipped[place] = static_cast<char>(flipped[place] ^ (1 << random() % 8));
    try {
      EXPECT_EQ(counts(Reader(folder.write("run", flipped)).read_all()), whole) << place;
    } catch (const Error&) {
      ++refusals;
    }
  }
  EXPECT_GT(refusals, 0);
}

}  // namespace
}  // namespace frameowl::recording
