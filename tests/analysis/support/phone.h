#pragma once

#include <string_view>

#include "analysis/analyze.h"
#include "sim/perfetto_writer/trace_writer.h"

namespace frameowl::test {

namespace writer = perfetto::writer;

// Tests count in milliseconds from this moment.
constexpr Nanos at_ms(double ms) { return 1000 * kSecond + static_cast<Nanos>(ms * kMillisecond); }
constexpr Interval between_ms(double from, double to) { return {at_ms(from), at_ms(to)}; }

struct Analyzed {
  Run trace;
  Analysis analysis;

  const App& app() const { return analysis.apps.at(0); }
};

// A trace with an app, system_server and SurfaceFlinger in it.
struct Phone {
  writer::TraceWriter trace;
  writer::FrameTimeline timeline = trace.frame_timeline();
  writer::Task ui = trace.process(100, "com.example.owl", 10'123);
  writer::Task render = trace.thread(ui, 101, "RenderThread");
  writer::Task worker = trace.thread(ui, 102, "worker");
  writer::Task system_server = trace.process(200, "system_server", 1000);
  writer::Task server = trace.thread(system_server, 201, "binder:200_1");
  writer::Task compositor = trace.process(300, "/system/bin/surfaceflinger", 1000);

  void slice(const writer::Task& thread, double from, double to, std::string_view name);
  // The thread runs on a CPU of its own, and leaves it in that state.
  void run(const writer::Task& thread, double from, double to,
           writer::Leaves leaves = writer::Leaves::kSleeping);
  void wake(const writer::Task& waker, double at, const writer::Task& woken);
  void vsyncs(double from, double period, int count);

  // A doFrame, and a DrawFrame that starts just before it ends.
  void draw(std::int64_t token, double from, double ui_end, double render_end);
  // A frame with a budget of 10 ms, shown at the next multiple of 10 ms.
  void report(std::int64_t token, double from, double to, std::uint32_t jank = writer::kNoJank,
              writer::Present present = writer::Present::kOnTime);

  Analyzed analyze(const AnalysisOptions& options = {}) const;
};

}  // namespace frameowl::test
