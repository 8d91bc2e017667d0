#include <algorithm>
#include <map>

#include "analysis/findings/checks.h"
#include "analysis/findings/low_frequency.h"
#include "analysis/findings/stretches.h"
#include "base/unit_text.h"

namespace frameowl::findings {
namespace {

// A governor answers a full load within a few tens of milliseconds.
constexpr Nanos kTooLong = Scope::kShortestSaturation;

// Work on a CPU or the GPU at one frequency.
struct Load {
  Interval span;
  double khz = 0;
  double top_khz = 0;

  // 0 is a GPU that is switched off.
  bool slow() const { return khz > 0 && khz * 2 <= top_khz; }
};
using Loads = std::vector<Load>;

void add_cpu_loads(const Scope& scope, ThreadId thread, Interval within, Loads& loads) {
  scope.for_each_run(thread, within, [&](Interval run, unsigned cpu) {
    const Core core = scope.cores[cpu];
    if (core.frequency == nullptr) return;
    for_each_level(*core.frequency, run,
                   [&](Interval span, double khz) { loads.push_back({span, khz, core.top_khz}); });
  });
}

class Gpu {
 public:
  explicit Gpu(const Run& trace) {
    const auto found = std::ranges::find(trace.counters, CounterKind::kGpuFrequency, &Counter::kind);
    if (found == trace.counters.end() || found->samples.empty()) return;
    frequency_ = &*found;
    top_khz_ = std::ranges::max(found->samples, {}, &CounterSample::value).value;
  }

  Loads loads(const AppActivity& activity, Interval within) const {
    Loads loads;
    if (frequency_ == nullptr) return loads;
    const std::vector<Interval>& waits =
        activity.gpu_waits.empty() ? activity.fence_waits : activity.gpu_waits;
    auto wait = std::ranges::lower_bound(waits, within.start, {}, &Interval::start);
    for (; wait != waits.end() && wait->start < within.end; ++wait) {
      for_each_level(*frequency_, wait->clipped_to(within),
                     [&](Interval span, double khz) { loads.push_back({span, khz, top_khz_}); });
    }
    return loads;
  }

 private:
  const Counter* frequency_ = nullptr;
  double top_khz_ = 0;
};

// Stretches of low frequency, and the facts of the longest.
struct Lows {
  std::size_t count = 0;
  Nanos total = 0;
  Interval longest;
  Load fastest;
  Message worker;

  void add(Interval span, const Loads& loads, const Message& who) {
    ++count;
    total += span.length();
    if (span.length() <= longest.length()) return;
    longest = span;
    worker = who;
    fastest = {};
    for (const Load& load : loads) {
      if (load.slow() && load.span.overlaps(span) && load.khz > fastest.khz) fastest = load;
    }
  }

  void add_saturated(const Loads& loads, const Message& who) {
    DenseStretches dense(kTooLong);
    for (const Load& load : loads) {
      if (load.slow()) dense.add(load.span);
    }
    for (const Interval span : dense.finish()) add(span, loads, who);
  }

  // Counts only if the work was much of that time and a frame was late: a light load needs no boost.
  void add_after_input(Nanos input, const Loads& loads, const AppActivity& activity, const Message& who) {
    Interval span = {input, input};
    Nanos worked = 0;
    for (const Load& load : loads) {
      if (!load.slow() || load.span.start - span.end > kTooLong) break;
      span.end = std::max(span.end, load.span.end);
      worked += load.span.length();
    }
    if (span.length() >= kTooLong && worked * 2 >= span.length() && activity.missed_during(span) > 0)
      add(span, loads, who);
  }
};

void report_lows(const Kind& kind, const Lows& lows, ProcessId process, Findings& found) {
  if (lows.count == 0) return;
  found.push_back(kind.make({
      .observation =
          say_sentences({kind.observed(frequency_text(lows.fastest.khz), frequency_text(lows.fastest.top_khz),
                                       duration_text(lows.longest.length()), lows.worker),
                         lows.count > 1 ? kind.words("again", lows.count, duration_text(lows.total)) : ""}),
      .process = process,
      .evidence = lows.longest,
      .values = {{"longest_ms", to_ms(lows.longest.length())},
                 {"total_ms", to_ms(lows.total)},
                 {"stretches", lows.count},
                 {"frequency_mhz", lows.fastest.khz / 1000},
                 {"top_mhz", lows.fastest.top_khz / 1000}},
  }));
}

// Android keeps background threads slow on purpose.
bool is_foreground(const Scope& scope, ThreadId thread) {
  return scope.trace.is_main_thread(thread) ||
         std::ranges::any_of(scope.apps, [&](const AppActivity& activity) {
           return std::ranges::find(activity.frame_threads, thread) != activity.frame_threads.end();
         });
}

Measured slow_ms(const Loads& loads, std::string_view reason_for_none) {
  if (loads.empty()) return Measured::missing(reason_for_none);
  double total = 0;
  for (const Load& load : loads) total += load.slow() ? to_ms(load.span.length()) : 0;
  return total;
}

void check_frequency_under_load(const Scope& scope, Findings& found) {
  std::map<ProcessId, Lows> by_process;
  for (const auto& [thread, span] : scope.saturations) {
    if (!is_foreground(scope, thread)) continue;
    Loads loads;
    add_cpu_loads(scope, thread, span, loads);
    const ProcessId process = scope.trace.threads[thread].process;
    const App* app = scope.app_of(process);
    by_process[app != nullptr ? app->processes.front() : process].add_saturated(loads,
                                                                                scope.thread_label(thread));
  }
  for (const auto& [process, lows] : by_process)
    report_lows(Kind("cpu-slow-under-load"), lows, process, found);

  const Gpu gpu(scope.trace);
  for (const AppActivity& activity : scope.apps) {
    Lows lows;
    lows.add_saturated(gpu.loads(activity, scope.window), scope.process_label(activity.process()));
    report_lows(Kind("gpu-slow-under-load"), lows, activity.process(), found);
  }
}
const Check kFrequencyUnderLoad(check_frequency_under_load);

void check_frequency_after_input(const Scope& scope, Findings& found) {
  constexpr Nanos kPauseBetweenGestures = 200 * kMillisecond;
  const Gpu gpu(scope.trace);
  for (const AppActivity& activity : scope.apps) {
    const Message name = scope.process_label(activity.process());
    Lows cpu_lows;
    Lows gpu_lows;
    for (std::size_t at = 0; at < activity.inputs.size(); ++at) {
      const Nanos input = activity.inputs[at].start;
      if (at > 0 && input - activity.inputs[at - 1].start < kPauseBetweenGestures) continue;
      const Interval after = Interval{input, input + kSecond}.clipped_to(scope.window);
      if (activity.missed_during(after) == 0) continue;
      Loads loads;
      for (const ThreadId thread : activity.frame_threads) add_cpu_loads(scope, thread, after, loads);
      std::ranges::sort(loads, {}, [](const Load& load) { return load.span.start; });
      if (input >= cpu_lows.longest.end) cpu_lows.add_after_input(input, loads, activity, name);
      if (input >= gpu_lows.longest.end)
        gpu_lows.add_after_input(input, gpu.loads(activity, after), activity, name);
    }
    report_lows(Kind("cpu-slow-after-input"), cpu_lows, activity.process(), found);
    report_lows(Kind("gpu-slow-after-input"), gpu_lows, activity.process(), found);
  }
}
const Check kFrequencyAfterInput(check_frequency_after_input);

}  // namespace

Measured cpu_low_frequency_ms(const Scope& scope, const AppActivity& activity) {
  Loads loads;
  for (const ThreadId thread : activity.frame_threads) add_cpu_loads(scope, thread, scope.window, loads);
  return slow_ms(loads, "no-cpu-frequency");
}

Measured gpu_low_frequency_ms(const Scope& scope, const AppActivity& activity) {
  return slow_ms(Gpu(scope.trace).loads(activity, scope.window), "no-gpu-frequency");
}

}  // namespace frameowl::findings
