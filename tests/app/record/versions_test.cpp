#include <gmock/gmock.h>

#include "app/record/replay.h"
#include "import/unpacked_recording.h"
#include "recording/reader.h"
#include "tests/support/files.h"
#include "tests/support/program.h"

namespace frameowl::recorder {
namespace {

struct Kept {
  const char* name;
  std::size_t series;
  std::size_t samples;
  std::size_t frames;
  std::size_t marks;
  std::size_t attachments;
  RecordingInfo::State state = RecordingInfo::State::kFinished;
};

// Recordings of simulated phones, named by format version. They are never made again: users have files like
// them.
constexpr Kept kKept[] = {
    {"1-ios.frameowl", 94, 661, 349, 3, 0},
    {"1-android.frameowl", 107, 749, 409, 2, 2},
    {"1-flight.frameowl.gz", 25, 225, 499, 3, 1},
    {"1-killed.frameowl", 26, 156, 309, 0, 0, RecordingInfo::State::kInterrupted},
    {"2-ios.frameowl", 91, 546, 311, 1, 0},
    {"2-android.frameowl.gz", 106, 737, 393, 3, 3},
};

TEST(Versions, EachKeptRecordingOpensWholeAndReplays) {
  for (const Kept& kept : kKept) {
    SCOPED_TRACE(kept.name);
    const UnpackedRecording file(test::source_path("tests/recording/versions") / kept.name);
    const std::string& path = file.path();
    const Recording recording = recording::Reader(path).read_all();
    EXPECT_EQ(recording.info.state, kept.state);
    EXPECT_EQ(recording.info.tags.at("build"), "1");
    EXPECT_EQ(recording.series.size(), kept.series);
    EXPECT_EQ(recording.frames.size(), kept.frames);
    EXPECT_EQ(recording.marks.size(), kept.marks);
    EXPECT_EQ(recording.attachments.size(), kept.attachments);
    const Replay again = replay(path);
    EXPECT_EQ(again.samples, kept.samples);
    EXPECT_EQ(again.differences, 0U);
  }
}

TEST(Versions, EachKeptFlightStillNamesItsCause) {
  for (const char* name : {"1-flight.frameowl.gz", "2-android.frameowl.gz"}) {
    const test::Finished run =
        test::run_frameowl({"analyze", test::source_path("tests/recording/versions") / name});
    EXPECT_THAT(run.out, testing::HasSubstr("233 ms lost to binder: checkNetwork")) << name;
  }
}

}  // namespace
}  // namespace frameowl::recorder
