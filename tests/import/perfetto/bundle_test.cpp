// What a bundle says about itself, apart from its events.
#include <gtest/gtest.h>

#include "import/perfetto/reader.h"
#include "sim/perfetto_writer/trace_writer.h"

namespace frameowl::perfetto {
namespace {

class Bundles : public testing::Test {
 protected:
  writer::Message mark(std::uint32_t cpu, Nanos time) const {
    const writer::Message event =
        out_.message().number(1, time).number(2, 7).message(3, out_.message().text(2, "I|7|mark"));
    return out_.message().number(1, cpu).message(2, event);
  }
  void add(const writer::Message& bundle, bool follows_gap = false) {
    out_.raw_packet(0, out_.message().message(1, bundle).number(42, follows_gap ? 1 : 0));
  }
  frameowl::Run read() const { return read_trace(*open_memory(out_.bytes()), {}); }

 private:
  writer::TraceWriter out_;
};

TEST_F(Bundles, OnAnotherClockUseTheLastReadingBeforeEachEvent) {
  add(mark(0, 900).number(6, 1000).number(7, 51'000));
  add(mark(0, 1900).number(6, 2000).number(7, 92'000));
  add(mark(0, 2900).number(6, 3000).number(7, 93'500));
  const frameowl::Run trace = read();
  const Column<Slice>& marks = trace.threads.at(0).slices;
  ASSERT_EQ(marks.size(), 3U);
  EXPECT_EQ(marks[0].start, 50'900);
  EXPECT_EQ(marks[1].start, 51'900);
  EXPECT_EQ(marks[2].start, 92'900);
}

TEST_F(Bundles, ThatWereLostLeaveAGapUntilEveryCpuIsHeardAgain) {
  add(mark(0, 100));
  add(mark(1, 200));
  add(mark(1, 500), /*follows_gap=*/true);
  add(mark(0, 700));
  const Loss loss = read().capture.losses.at(0);
  EXPECT_EQ(loss.window, (Interval{100, 700}));
  EXPECT_TRUE(loss.of_kernel_events);
}

}  // namespace
}  // namespace frameowl::perfetto
