#pragma once

#include <gmock/gmock.h>

#include <cmath>
#include <random>

#include "analysis/result/bound.h"
#include "catalog/engines.h"
#include "output/analysis/analysis_views.h"
#include "tests/analysis/support/phone.h"

namespace frameowl::test {

// A phone whose app draws on a surface of its own. Times are in milliseconds.
struct GameTrace : Phone {
  explicit GameTrace(double hz = 60, double seconds = 3) : period(1000 / hz) {
    vsyncs(0, period, static_cast<int>(hz * seconds));
  }

  // Each call takes the next tid, and so a CPU of its own.
  writer::Task thread(std::string_view name) { return trace.thread(ui, ++last_tid_, name); }

  void wake_by_timer(const writer::Task& woken, double at) {
    trace.at(at_ms(at), 0, writer::idle_task()).wake(woken, woken.tid - 96, writer::Context::kHardInterrupt);
  }
  void wake_by_vsync(const writer::Task& woken, double at) {
    run(compositor, at - 0.01, at + 0.01);
    wake(compositor, at, woken);
  }

  // The same while another thread has the CPU on which the timer fires.
  void interrupt(const writer::Task& running, double at, const writer::Task& woken) {
    trace.at(at_ms(at), running.tid - 96, running)
        .wake(woken, woken.tid - 96, writer::Context::kHardInterrupt);
  }

  // Woken by its timer, it works in a slice of that name if one is given, and then swaps.
  void draw_and_swap(const writer::Task& drawer, double from, double work, std::string_view name = {}) {
    wake_by_timer(drawer, from - 0.02);
    work_and_swap(drawer, from, work, name);
  }

  void work_and_swap(const writer::Task& drawer, double from, double work, std::string_view name = {}) {
    run(drawer, from, from + work + 0.01);
    if (!name.empty()) slice(drawer, from + 0.01, from + work - 0.2, name);
    slice(drawer, from + work - 0.15, from + work, "queueBuffer");
  }

  // SurfaceFlinger's count of the layer's buffers rises at the swap, and falls at the next vsync.
  void latch(std::string_view layer, double swap_end) {
    trace.at(at_ms(swap_end - 0.05), 0, compositor).counter(layer, 1);
    trace.at(at_ms(std::ceil(swap_end / period) * period), 0, compositor).counter(layer, 0);
  }

  const double period;

 private:
  std::int32_t last_tid_ = 102;
};

// The same on every host, which the standard's distributions are not.
class Noise {
 public:
  explicit Noise(unsigned seed) : engine_(seed) {}
  // From -most to most.
  double operator()(double most) { return most * (static_cast<double>(engine_() % 2001) / 1000 - 1); }

 private:
  std::mt19937 engine_;
};

inline double late_of(const Analyzed& result) { return *result.app().summary.late; }
inline double fps_of(const Analyzed& result) { return *result.app().summary.pacing.fps; }
inline std::ptrdiff_t count_of(const Analyzed& result, std::string_view finding) {
  return std::ranges::count(result.analysis.findings, finding, &Finding::id);
}
// On one line, however it was wrapped.
inline std::string text_of(const Run& run, const Analysis& analysis) {
  std::string text;
  for (const char c : analysis_text(run, analysis, "file", false)) {
    const bool is_space = c == ' ' || c == '\n';
    if (!is_space || !text.ends_with(' ')) text += is_space ? ' ' : c;
  }
  return text;
}
inline std::string text_of(const Analyzed& result) { return text_of(result.trace, result.analysis); }

}  // namespace frameowl::test
