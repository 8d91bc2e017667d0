#include <gtest/gtest.h>

#include "app/trace/daemon_cpu.h"
#include "app/trace/flight_analysis.h"
#include "tests/support/files.h"

// What follows from the host's clock, at times that the test chooses.
namespace frameowl::tracing {
namespace {

TEST(Probe, SumsTheLoadOfTheDaemonsThatRanAllAlong) {
  const CpuReading before{10 * kSecond, {kSecond, 0, std::nullopt, kSecond}};
  Probe result;
  add_cpu(before, {12 * kSecond, {1040 * kMillisecond, 120 * kMillisecond, kSecond, 0}}, result);
  ASSERT_EQ(result.daemons.size(), 2U);
  EXPECT_DOUBLE_EQ(*result.daemons[0].cpu, 2);
  EXPECT_DOUBLE_EQ(*result.cpu, 8);
}

TEST(Flight, TakesTheIncidentAtItsTriggerOnTheHostsClock) {
  constexpr Nanos kOffset = 500 * kSecond;
  const std::string bytes = test::read_file(test::source_path("examples/scroll.perfetto-trace"));
  const auto explained = [&](Nanos time, bool for_frame) {
    FlightTrace trace{.found = {.time = time, .offset = kOffset}};
    explain(bytes, "com.example.owl", for_frame, trace);
    return trace.found;
  };
  const std::vector<Incident> all = explained(0, true).incidents;
  ASSERT_FALSE(all.empty());
  const Incident& worst = *std::ranges::max_element(all, {}, &Incident::lost);
  EXPECT_EQ(explained(worst.span.end + kOffset, true).subject, &worst - all.data());
  const Nanos later = all.back().span.end + kOffset + kSecond;
  EXPECT_FALSE(explained(later, true).subject);
  EXPECT_TRUE(explained(later, false).subject);
}

}  // namespace
}  // namespace frameowl::tracing
