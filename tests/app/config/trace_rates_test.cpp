#include "app/config/trace_rates.h"

#include <gmock/gmock.h>

#include "base/error.h"
#include "tests/capture_config/configs.h"

namespace frameowl::config {
namespace {

constexpr std::uint64_t kMib = 1 << 20;

// Ten seconds, with ftrace in one buffer and two small sources in half-empty chunks of another.
Run recorded() {
  Run trace;
  trace.span = trace.sched_span = {100 * kSecond, 110 * kSecond};
  trace.capture.requested_sources = {{"linux.ftrace", 0}, {"linux.process_stats", 1}, {"track_event", 1}};
  trace.capture.atrace_categories = {"view"};
  trace.capture.buffers = {{64 * kMib, 30 * kMib}, {8 * kMib, 8 * kMib}};
  trace.capture.source_bytes = {
      {"linux.ftrace", 30 * kMib}, {"linux.process_stats", kMib}, {"track_event", 3 * kMib}};
  return trace;
}

TEST(TraceRates, ShareOutWhatEachBufferTook) {
  EXPECT_EQ(measure_rates(recorded()),
            (WriteRates{{"linux.ftrace", 3}, {"linux.process_stats", 0.2}, {"track_event", 0.6}}));
}

TEST(TraceRates, MeasureOnlyWhatWasRequestedAndALoneSourceByItsBuffer) {
  frameowl::Run trace = recorded();
  trace.capture.requested_sources = {{"linux.ftrace", 0}, {"android.log", 1}};
  EXPECT_EQ(measure_rates(trace), (WriteRates{{"linux.ftrace", 3}, {"android.log", 0.8}}));
}

TEST(TraceRates, ARingThatWrappedCountsOnlyTheTimeItKept) {
  frameowl::Run trace = recorded();
  trace.capture.buffers[0] = {30 * kMib, 150 * kMib};
  trace.capture.losses = {{.kind = Loss::Kind::kBufferWrapped, .buffer = 0},
                          {.kind = Loss::Kind::kBufferWrapped, .buffer = 1}};
  trace.sched_span.start = 108 * kSecond;
  EXPECT_EQ(measure_rates(trace), (WriteRates{{"linux.ftrace", 15}}));
}

TEST(TraceRates, SayWhereTheTraceDoesNotStandForTheConfig) {
  frameowl::Run trace = recorded();
  const Node root = lint(config_with(""), {}).document.root;
  const std::size_t usual_notes = estimate_from_trace(root, trace).notes.size();
  trace.capture.atrace_categories.emplace_back("gfx");
  trace.capture.simulated = true;
  trace.capture.losses = {{.kind = Loss::Kind::kKernelBuffer}};
  EXPECT_EQ(estimate_from_trace(root, trace).notes.size(), usual_notes + 3);
  trace.capture = {.format = "systrace"};
  EXPECT_THROW(estimate_from_trace(root, trace), Error);
}

}  // namespace
}  // namespace frameowl::config
