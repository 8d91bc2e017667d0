#include "tests/analysis/support/phone.h"

#include <fmt/core.h>

#include <cmath>

#include "import/perfetto/reader.h"

namespace frameowl::test {
namespace {

std::uint32_t cpu_of(const writer::Task& thread) { return thread.tid / 100 * 4 + thread.tid % 100; }

}  // namespace

void Phone::slice(const writer::Task& thread, double from, double to, std::string_view name) {
  trace.slice(thread, between_ms(from, to), name, cpu_of(thread));
}

void Phone::run(const writer::Task& thread, double from, double to, writer::Leaves leaves) {
  trace.at(at_ms(from), cpu_of(thread), writer::idle_task()).switch_to(thread);
  trace.at(at_ms(to), cpu_of(thread), thread).switch_to(writer::idle_task(), leaves);
}

void Phone::wake(const writer::Task& waker, double at, const writer::Task& woken) {
  trace.at(at_ms(at), cpu_of(waker), waker).wake(woken, cpu_of(woken));
}

void Phone::vsyncs(double from, double period, int count) {
  for (int tick = 0; tick < count; ++tick) {
    trace.at(at_ms(from + tick * period), cpu_of(compositor), compositor).counter("VSYNC-app", tick % 2);
  }
}

void Phone::draw(std::int64_t token, double from, double ui_end, double render_end) {
  slice(ui, from, ui_end, fmt::format("Choreographer#doFrame {}", token));
  slice(render, ui_end - 0.25, render_end, fmt::format("DrawFrames {}", token));
}

void Phone::report(std::int64_t token, double from, double to, std::uint32_t jank, writer::Present present) {
  const double shown = std::ceil(to / 10) * 10;
  timeline.surface_frame({ui.pid, token, between_ms(from, from + 10), between_ms(from, to), present, jank,
                          "TX - com.example.owl/com.example.owl.Main#1", token + 100'000});
  timeline.display_frame(
      {compositor.pid, token + 100'000, between_ms(shown - 1, shown), between_ms(shown - 1, shown)});
}

Analyzed Phone::analyze(const AnalysisOptions& options) const {
  const std::string bytes = trace.bytes();
  Analyzed result = {perfetto::read_trace(*open_memory(bytes), {})};
  result.analysis = frameowl::analyze(result.trace, options);
  return result;
}

}  // namespace frameowl::test
