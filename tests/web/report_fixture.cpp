// Prints a report with known content for the browser tests: report_fixture
// [partial|hidden|no-timelines|no-apps|time-use].

#include <iostream>

#include "analysis/result/time_use.h"
#include "output/html/report.h"
#include "tests/output/html/scene.h"

namespace frameowl {
namespace {

test::Scene three_late_frames() {
  test::Scene scene;
  scene.frame(20, 28, Verdict::kOnTime);
  scene.late_frame(100, 30, "loadAvatar");
  scene.late_frame(450, 90, "queryInbox", Cause::kIo);
  scene.late_frame(800, 20, "cut\xe2\x82");
  for (const std::size_t incident : {1, 0, 2}) scene.blame(incident);
  scene.app().incidents[1].breakdown[0].details = {Phrase::of("may include waits")};
  scene.app().incidents[1].calls = {{0, "main", 90 * kMillisecond, 0, 1, false, 100},
                                    {1, "queryInbox", 90 * kMillisecond, 30 * kMillisecond, 2},
                                    {2, "sqlite3_step", 60 * kMillisecond, 60 * kMillisecond, 6, true}};
  scene.trace.counters.push_back({.kind = CounterKind::kCpuFrequency, .samples = {{scene.at(0), 300'000}}});

  FrameSummary& summary = scene.app().summary;
  summary.frames = 4;
  summary.late = 3;
  summary.dropped = 0.0;
  summary.pacing.fps = Measured::missing("too-few-values");
  scene.analysis.apps.push_back({.name = "com.example.idle", .pid = 200});
  scene.analysis.findings = {
      {.id = "hot-stacks",
       .observation = "Most samples in late frames are in parse.",
       .remedy = "Parse on another thread.",
       .process = 0,
       .stacks = {{{"main", "parse", "scan"}, 6}, {{"main", "draw"}, 2}, {{"main", "parse"}, 2}},
       .stack_unit = "samples"}};
  return scene;
}

void add_time_use(test::Scene& scene) {
  constexpr Nanos kMs = kMillisecond;
  const Nanos start = scene.analysis.window.start;
  const Section parse = {.name = "parse<Feed>",
                         .thread = "main",
                         .threads = 1,
                         .is_own = true,
                         .calls = {100 * kMs, 200 * kMs},
                         .total = 300 * kMs,
                         .self = 250 * kMs};
  TimeUse use = {.sections = {parse}, .binder = {{"system_server", "IPower::isOn", 12, 40 * kMs}}};
  use.lock_wait_ms = Measured::missing("source-not-recorded");
  scene.app().time_use = std::make_shared<TimeUse>(use);
  scene.app().startups = {{.start = start,
                           .first_frame_ms = 400,
                           .phases = {{"launch", {start, start + 50 * kMs}},
                                      {"bind-application",
                                       {start + 50 * kMs, start + 400 * kMs},
                                       {{{Cause::kIo}, 80 * kMs}},
                                       {parse}}}}};
  scene.analysis.findings.push_back({.id = "costly-section",
                                     .observation = "parse: 2 calls.",
                                     .next_check = "Mark its steps.",
                                     .stands_out = true,
                                     .process = 0});
}

}  // namespace
}  // namespace frameowl

int main(int argc, char** argv) {
  const std::string_view variant = argc > 1 ? argv[1] : "";
  frameowl::test::Scene scene = frameowl::three_late_frames();
  frameowl::html::ReportOptions options{.file = "Ann's run.pftrace"};
  if (variant == "partial") {
    scene.trace.capture.simulated = true;
    scene.analysis.health = {.complete = false, .problems = {{"cut-file", "The file was cut short.", true}}};
    const frameowl::Gap lost = {{scene.at(200), scene.at(400)}, "events-lost"};
    for (const auto source : {frameowl::Source::kSlices, frameowl::Source::kScheduling})
      scene.analysis.health.coverage[source].unseen = {lost};
    scene.analysis.health.possible_freezes = {{scene.at(850), scene.at(990)}};
  }
  if (variant == "hidden") scene.app().frames[0].latch = scene.app().frames[0].span.end = scene.at(45);
  if (variant == "time-use") frameowl::add_time_use(scene);
  if (variant == "no-timelines") options.timeline_bytes = 0;
  if (variant == "no-apps") scene.analysis.apps.clear();
  std::cout << frameowl::html::report(scene.trace, scene.analysis, options);
}
