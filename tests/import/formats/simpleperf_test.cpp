#include "sim/perfetto_writer/message.h"
#include "tests/import/formats/support.h"

namespace frameowl::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// Each sample has the symbols of its calls, the innermost first.
std::string simpleperf_trace(std::int64_t lost = 0) {
  const perfetto::writer::Encoding plain;
  const auto fields = [&] { return perfetto::writer::Message(plain); };
  std::string file = "SIMPLEPERF" + little_endian_of(1, 2);
  const auto add = [&](std::uint32_t kind, const perfetto::writer::Message& content) {
    const std::string record = fields().message(kind, content).bytes();
    file += little_endian_of(record.size(), 4) + record;
  };
  add(5, fields().text(1, "cpu-clock").text(1, "sched:sched_switch").text(2, "com.owl"));
  for (const auto& [time, event, symbols] :
       std::vector<std::tuple<int, int, std::vector<int>>>{{20, 0, {1, 0}}, {10, 0, {-1, 0}}, {30, 1, {0}}}) {
    auto sample = fields().number(1, time).number(2, 8).number(5, event);
    for (const int symbol : symbols) sample.message(3, fields().number(2, 0).number(3, symbol));
    add(1, sample);
  }
  add(2, fields().number(1, 3).number(2, lost));
  add(3, fields()
             .number(1, 0)
             .text(2, "/data/libowl.so")
             .text(3, "com.owl.Feed.bind")
             .text(3, "_ZN3owl4hootEi$c1671e787f244890c877724752face20"));
  add(4, fields().number(1, 8).number(2, 7).text(3, "worker"));
  return file + little_endian_of(0, 4);
}

TEST(SimpleperfTraces, GiveTheSamplesThatRanOnACpu) {
  const frameowl::Run run = opened(simpleperf_trace());
  ASSERT_EQ(run.profile.samples.size(), 2);
  EXPECT_THAT(calls_of(run, run.profile.samples[0].stack), ElementsAre("", "com.owl.Feed.bind"));
  EXPECT_THAT(calls_of(run, run.profile.samples[1].stack),
              ElementsAre("owl::hoot(int)", "com.owl.Feed.bind"));
  EXPECT_EQ(run.process_name(run.threads[run.profile.samples[0].thread].process), "com.owl");
  EXPECT_THAT(run.capture.unread_sources, ElementsAre("sched:sched_switch"));
  EXPECT_THAT(faults_of(run, Source::kStacks), IsEmpty());
}

TEST(SimpleperfTraces, WhatIsMissingIsSaid) {
  EXPECT_THAT(faults_of(opened(simpleperf_trace(4)), Source::kStacks), ElementsAre("stack-samples-lost?"));
  EXPECT_THAT(refusal_of(simpleperf_trace() + simpleperf_trace()), HasSubstr("several traces"));
  expect_cuts_and_damage_are_told(simpleperf_trace(), Source::kStacks);
}

TEST(SimpleperfTraces, ARealOneHasAllItsSamples) {
  SKIP_WITHOUT_SHARED();
  const frameowl::Run run = open_run(shared_path("captures/android/studio/simpleperf_cpu_clock.trace.gz"), 1);
  EXPECT_EQ(run.profile.samples.size(), 927);
  EXPECT_THAT(calls_of(run, run.profile.samples.at(0).stack), testing::Contains("open"));
}

}  // namespace
}  // namespace frameowl::test
