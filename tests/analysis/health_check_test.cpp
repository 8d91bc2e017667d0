#include <gmock/gmock.h>

#include "tests/analysis/support/phone.h"

namespace frameowl::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::Field;
using testing::HasSubstr;

auto has_problem(const std::string& kind, const std::string& advice) {
  return Contains(AllOf(Field(&Problem::kind, kind),
                        Field(&Problem::message, testing::Property(&Message::english, HasSubstr(advice)))));
}

Health health_with(const writer::TraceStats& stats) {
  Phone phone;
  phone.run(phone.ui, 0, 10);
  phone.trace.trace_stats(stats);
  return phone.analyze().analysis.health;
}

TEST(Health, KernelLossSpoilsOnlyTheWindowThatItTouches) {
  Phone phone;
  phone.run(phone.ui, 0, 10);
  phone.trace.at(at_ms(50), 4, phone.ui).lost_events();
  phone.run(phone.ui, 50, 100);
  const Health whole = phone.analyze().analysis.health;
  EXPECT_FALSE(whole.complete);
  EXPECT_THAT(whole.problems, has_problem("kernel-buffer-overrun", "buffer_size_kb"));
  EXPECT_TRUE(phone.analyze({.from = 60 * kMillisecond}).analysis.health.complete);
}

TEST(Health, NamesTheBufferLayerAndItsSetting) {
  const Health full = health_with({{{.size_bytes = 1024, .chunks_discarded = 3}}});
  EXPECT_FALSE(full.complete);
  EXPECT_THAT(full.problems, has_problem("central-buffer-full", "size_kb"));
  const Health dropped = health_with({{{.size_bytes = 1024, .writer_packet_losses = 3}}});
  EXPECT_FALSE(dropped.complete);
  EXPECT_THAT(dropped.problems, has_problem("shared-memory-loss", "shm_size_kb"));
}

TEST(Health, BlamesAGapOnTheRingWhereNoWriterLostPackets) {
  for (const std::uint32_t writer_losses : {0, 1}) {
    Phone phone;
    phone.run(phone.ui, 0, 100);
    constexpr std::uint32_t kFollowsGap = 42;
    phone.trace.raw_packet(at_ms(10), phone.trace.message().number(kFollowsGap, 0));
    phone.trace.raw_packet(at_ms(60), phone.trace.message().number(kFollowsGap, 1));
    phone.trace.trace_stats(
        {{{.size_bytes = 1024, .chunks_overwritten = 9, .writer_packet_losses = writer_losses}}});
    const Health health = phone.analyze().analysis.health;
    EXPECT_FALSE(health.complete);
    EXPECT_THAT(health.problems, writer_losses == 0
                                     ? has_problem("central-buffer-overrun", "file_write_period_ms")
                                     : has_problem("shared-memory-loss", "shm_size_kb"));
  }
}

TEST(Health, SaysThatChromesFramesAreNotRead) {
  Phone phone;
  phone.run(phone.ui, 0, 10);
  phone.trace.config({.sources = {{"org.chromium.trace_event"}}});
  EXPECT_THAT(phone.analyze().analysis.health.problems, has_problem("unread-source", "Chrome"));
}

TEST(Health, DoesNotCryWolf) {
  const Health health =
      health_with({.buffers = {{.size_bytes = 1024, .chunks_overwritten = 9}}, .chunks_discarded = 5});
  EXPECT_TRUE(health.complete);
  EXPECT_THAT(health.problems, has_problem("ring-buffer-wrapped", "size_kb"));
}

TEST(Health, GivesTheConfigLinesForMissingSources) {
  const Health health = health_with({});
  EXPECT_THAT(health.problems,
              has_problem("missing-source", R"(name: "android.surfaceflinger.frametimeline")"));
  EXPECT_THAT(health.problems, has_problem("missing-source", R"(atrace_categories: "gfx")"));
  EXPECT_THAT(health.unchecked_causes,
              AllOf(Contains(Cause::kShaderCompile), testing::Not(Contains(Cause::kIo))));
}

TEST(Health, FrameTimelineAloneShowsNoCauseButTheCompositor) {
  Phone phone;
  phone.report(1, 0, 5);
  const std::vector<Cause> unchecked = phone.analyze().analysis.health.unchecked_causes;
  for (const Cause cause : all_causes()) {
    EXPECT_EQ(std::ranges::count(unchecked, cause) == 0,
              cause == Cause::kCompositor || cause == Cause::kUnknown)
        << info_of(cause).id;
  }
}

TEST(Health, WakeUpsShowLocksAndTheWaitForACpu) {
  Phone phone;
  phone.run(phone.ui, 0, 10);
  const auto both = testing::IsSupersetOf({Cause::kLock, Cause::kCpuContention});
  EXPECT_THAT(phone.analyze().analysis.health.unchecked_causes, both);
  phone.wake(phone.ui, 5, phone.render);
  EXPECT_THAT(phone.analyze().analysis.health.unchecked_causes,
              testing::Each(AllOf(testing::Ne(Cause::kLock), testing::Ne(Cause::kCpuContention))));
}

}  // namespace
}  // namespace frameowl::test
