// Writes small traces into a folder, so that the fuzzer starts with every kind of packet and cause.
#include <string>

#include "os/output_file.h"
#include "sim/perfetto_writer/trace_writer.h"
#include "sim/traces/scene.h"

namespace frameowl::perfetto::writer {
namespace {

void add_kernel_events(TraceWriter& out, const Task& ui) {
  const Task child = {101, 100, "child"};
  out.at(10, 0, idle_task()).switch_to(ui);
  out.at(11, 0, ui).new_task(child);
  out.at(12, 0, ui).track_begin("track", "slice", 1);
  out.at(13, 0, ui).fence(FenceStep::kInit, {"gpu"});
  out.at(14, 0, ui).gpu_frequency(0, 500'000);
  out.at(15, 0, ui).gpu_memory(ui.pid, 4096);
  out.at(16, 0, ui).free_task(child);
  out.at(17, 0, ui).lost_events();
  out.at(18, 0, ui).low_memory_kill(ui);
  out.ftrace_stats({FtraceStats::Phase::kStart, {0}, {"unknown"}});
  out.ftrace_stats({FtraceStats::Phase::kEnd, {3}});
}

void add_track_events(TraceWriter& out, const Task& ui) {
  TrackEvents events = out.track_events(ui, 10, {.incremental_unit = 1});
  events.begin(20, "Choreographer#doFrame 1");
  events.counter(30, events.counter_track("bytes", 2, true), 1);
  events.instant(35, "mark", events.async_track("network"));
  events.end(40);
}

void add_profiles(TraceWriter& out, const Task& ui) {
  const CallStack stack = {{"main"}, {"_ZN3owl4drawEv"}};
  out.clock_snapshot(10, {{Clock::kMonotonic, 5}, {Clock::kMonotonicCoarse, 5}});
  out.profiles().sample(20, ui, stack);
  out.profiles().heap_dump(30, ui, {{stack, 900, 100, 9, 1}});
  out.frame_timeline(Clock::kMonotonic)
      .surface_frame({ui.pid, 1, Interval{10, 15}, {10, 30}, Present::kLate, kAppDeadlineMissed});
}

void add_stats(TraceWriter& out, const Task& ui) {
  out.process_stats(10, ui, {.rss_kb = 1, .oom_score = 0});
  out.system_stats(
      10, {{{Meminfo::kAvailable, 1}}, {{Pressure::kMemorySome, 1}}, {300'000}, {500}, {{"skin", 40}}});
  out.trace_stats({.buffers = {{4096, 9000, 1, 1, 1}}});
}

std::vector<std::string> seeds() {
  std::vector<std::string> traces;
  for (const auto add : {add_kernel_events, add_track_events, add_profiles, add_stats}) {
    for (const Compression compression : {Compression::kNone, Compression::kZlib, Compression::kZstd}) {
      TraceWriter out({.compact_sched = false, .compression = compression});
      add(out, out.process(100, "com.example.owl", 10001));
      traces.push_back(out.bytes());
    }
  }
  for (std::size_t cause = 0; cause < static_cast<std::size_t>(Cause::kUnknown); ++cause) {
    traces.push_back(sim::make_scene({.drawing = static_cast<sim::Drawing>(cause % 3),
                                      .cold_start = cause == 0,
                                      .smooth_frames = 1,
                                      .janks = {{static_cast<Cause>(cause)}}})
                         .trace);
  }
  return traces;
}

}  // namespace
}  // namespace frameowl::perfetto::writer

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  int count = 0;
  for (const std::string& trace : frameowl::perfetto::writer::seeds()) {
    frameowl::write_output(std::string(argv[1]) + "/seed-" + std::to_string(++count), trace);
  }
}
