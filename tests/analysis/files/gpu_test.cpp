#include "analysis/result/counters.h"
#include "sim/perfetto_writer/trace_writer.h"
#include "tests/analysis/files/analyzed.h"

namespace frameowl::test {
namespace {

using perfetto::writer::TraceWriter;
using testing::HasSubstr;

class GpuTrace : public testing::Test {
 protected:
  enum { kTime = 8, kInterned = 12, kCounters = 52, kStage = 53 };

  GpuTrace() { out.slice(out.process(100, "com.owl", 10'100), {kSecond, 2 * kSecond}, "work"); }

  perfetto::writer::Message message() const { return out.message(); }
  void add(Nanos time, int field, const perfetto::writer::Message& payload, std::string_view interned = "") {
    out.raw_packet(time, message().number(kTime, time).message(field, payload).text(kInterned, interned));
  }
  void describe(int id, std::string_view name, int direction) {
    const auto spec = message().number(1, id).text(2, name).number(11, direction);
    add(kSecond, kCounters, message().message(1, message().message(1, spec)));
  }
  void count(Nanos time, int id, double value) {
    add(time, kCounters, message().message(2, message().number(1, id).real(3, value)));
  }

  TraceWriter out;
};

TEST_F(GpuTrace, ACounterIsForTheTimeBeforeItsSampleUnlessItSaysOtherwise) {
  describe(1, "Backwards", 0);
  describe(2, "Forwards", 2);
  for (const int id : {1, 2, 3}) {
    count(1100 * kMillisecond, id, 10);
    count(1200 * kMillisecond, id, 20);
    count(1500 * kMillisecond, id, 60);
  }
  const Analyzed run(out.bytes());
  const std::vector<CounterSummary>& all = run.analysis.gpu_counters->all;
  ASSERT_EQ(all.size(), 3);
  EXPECT_DOUBLE_EQ(*all[0].mean, 50);
  EXPECT_DOUBLE_EQ(*all[1].mean, 17.5);
  EXPECT_EQ(all[2].name, "gpu_counter(3)");
  EXPECT_FALSE(all[0].in_late_frames);
  EXPECT_THAT(run.text(), HasSubstr("for the whole phone"));
}

TEST_F(GpuTrace, StagesAreTheAppsByTheirContextInBothForms) {
  const auto context = message().number(1, 77).number(2, 100);
  const auto names = message()
                         .message(1, context)
                         .message(2, message().text(1, "GPU 0"))
                         .message(3, message().text(1, "Binning"));
  add(1100 * kMillisecond, kStage,
      message().message(7, names).number(2, kMillisecond).number(5, 77).number(4, 0));
  const std::string interned = message()
                                   .message(23, message().number(1, 5).number(2, 100))
                                   .message(24, message().number(1, 8).text(2, "Render"))
                                   .bytes();
  for (const Nanos time : {1200 * kMillisecond, 1300 * kMillisecond})
    add(time, kStage, message().number(2, 4 * kMillisecond).number(5, 5).number(14, 8), interned);
  add(1400 * kMillisecond, kStage, message().number(2, kSecond / 2).number(5, 6).number(14, 8));
  const Analyzed run(out.bytes(), {.app = "com.owl"});
  const std::vector<GpuStage>& stages = run.app().counters->gpu_stages;
  ASSERT_EQ(stages.size(), 2);
  EXPECT_EQ(stages[0].name, "Render");
  EXPECT_EQ(stages[0].total, 8 * kMillisecond);
  EXPECT_EQ(stages[1].name, "Binning");
}

}  // namespace
}  // namespace frameowl::test
