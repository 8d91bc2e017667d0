#include "capture_config/estimate.h"

#include <gtest/gtest.h>

#include "tests/capture_config/configs.h"

namespace frameowl::config {
namespace {

const std::string kRing = "buffers { size_kb: 65536 }\n";
const std::string kTrigger =
    "trigger_config { trigger_mode: STOP_TRACING trigger_timeout_ms: 3600000 triggers { stop_delay_ms: 1000 "
    "} }";

Estimate at_rate(const std::string& text, double ftrace_mib_per_s) {
  return estimate(lint(text, {}).document.root, {{"linux.ftrace", ftrace_mib_per_s}});
}

Stage::Layer weakest_layer(const Estimate& result) { return result.stages.at(result.weakest.value()).layer; }

TEST(Estimate, SecondsKeptAreSizeOverRateNotTheTriggerTimeout) {
  const Stage ring = at_rate(kRing + ftrace() + kTrigger, 4).stages.back();
  EXPECT_EQ(*ring.seconds_kept, 16);
  EXPECT_EQ(*ring.seconds_before_trigger, 15);
  EXPECT_EQ(ring.basis, Basis::kMeasured);
}

TEST(Estimate, AnUnmeasuredRateIsAssumedOrUnknown) {
  const Estimate result =
      estimate(lint(kRing + kRing + kRing + ftrace("ftrace_events: \"sched/sched_switch\"") +
                        source("com.example.own", "target_buffer: 1"),
                    {})
                   .document.root,
               {});
  ASSERT_EQ(result.stages.size(), 5);
  EXPECT_EQ(*result.stages[2].seconds_kept, 32);
  EXPECT_EQ(result.stages[2].basis, Basis::kAssumed);
  EXPECT_EQ(result.stages[3].seconds_kept.reason(), "no-typical-rate");
  EXPECT_EQ(result.stages[4].seconds_kept.reason(), "unused");
}

TEST(Estimate, NamesTheLayerWithTheLeastHeadroom) {
  const std::string short_trace = kRing + "duration_ms: 5000\n";
  EXPECT_EQ(weakest_layer(at_rate(short_trace + ftrace(), 2)), Stage::Layer::kCentral);
  EXPECT_EQ(weakest_layer(at_rate(short_trace + ftrace("buffer_size_kb: 64"), 2)), Stage::Layer::kKernel);
  EXPECT_EQ(
      weakest_layer(at_rate(
          short_trace + ftrace() + "producers { producer_name: \"perfetto.traced_probes\" shm_size_kb: 16 }",
          2)),
      Stage::Layer::kSharedMemory);
  EXPECT_EQ(weakest_layer(at_rate(kRing + ftrace(), 2)), Stage::Layer::kCentral);
}

TEST(Estimate, WhatABufferMustKeepFollowsHowRecordingEnds) {
  const auto needed = [](const std::string& text) {
    return at_rate(text + ftrace(), 2).stages.back().seconds_needed;
  };
  EXPECT_EQ(*needed(kRing + "duration_ms: 60000\n"), 60);
  EXPECT_EQ(*needed(kRing + "duration_ms: 60000 write_into_file: true\n"), 5);
  EXPECT_EQ(*needed(kRing + kTrigger), 1);
  EXPECT_EQ(*needed(kBuffer + kTrigger), 3600);
  EXPECT_FALSE(needed(kRing));
}

}  // namespace
}  // namespace frameowl::config
