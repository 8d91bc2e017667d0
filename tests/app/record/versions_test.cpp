#include <gmock/gmock.h>

#include "app/record/replay.h"
#include "recording/reader.h"
#include "tests/support/files.h"

namespace frameowl::recorder {
namespace {

struct Kept {
  const char* name;
  std::size_t series;
  std::size_t samples;
  std::size_t frames;
  std::size_t marks;
  std::size_t attachments;
};

// Recordings of simulated phones, named by format version. They are never made again: users have files like
// them.
constexpr Kept kKept[] = {
    {"1-ios", 94, 661, 349, 3, 0},
    {"1-android", 107, 749, 409, 2, 2},
};

TEST(Versions, EachKeptRecordingOpensWholeAndReplays) {
  for (const Kept& kept : kKept) {
    SCOPED_TRACE(kept.name);
    const std::string path =
        test::source_path("tests/recording/versions") / (std::string(kept.name) + ".frameowl");
    const Recording recording = recording::Reader(path).read_all();
    EXPECT_EQ(recording.info.state, RecordingInfo::State::kFinished);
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

}  // namespace
}  // namespace frameowl::recorder
