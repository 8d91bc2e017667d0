#pragma once

#include <gmock/gmock.h>

#include <algorithm>
#include <string>
#include <vector>

#include "analysis/findings/findings.h"

namespace frameowl {

constexpr Nanos ms(double time) { return static_cast<Nanos>(time * kMillisecond); }

// A quiet 20 s trace of one app, on a phone with a little CPU 0 and a big CPU 1. Add things in time order.
class Scene {
 public:
  static constexpr ThreadId kUi = 0;
  static constexpr ThreadId kRender = 1;
  static constexpr std::int32_t kPid = 500;

  Scene() {
    trace.span = trace.sched_span = {0, 20 * kSecond};
    trace.cpus = {{.max_khz = 1'800'000}, {.max_khz = 2'800'000}};
    trace.processes.push_back(
        {.pid = kPid, .name = id("com.example.owl"), .uid = 10'001, .main_thread = kUi});
    add_thread("example.owl");
    add_thread("RenderThread");
    apps.push_back({.name = "com.example.owl", .pid = kPid, .processes = {0}});
  }

  StringId id(std::string_view text) { return trace.strings.intern(text); }

  ThreadId add_thread(std::string_view name) {
    const auto thread = static_cast<ThreadId>(trace.threads.size());
    trace.threads.push_back({.tid = kPid + thread, .process = 0, .name = id(name)});
    trace.processes[0].threads.push_back(thread);
    return thread;
  }

  SliceId slice(ThreadId thread, std::string_view name, double start_ms, double length_ms,
                SliceId parent = kNone) {
    trace.threads[thread].slices.push_back({ms(start_ms), ms(start_ms) + ms(length_ms), id(name), parent});
    return trace.threads[thread].slices.size() - 1;
  }

  void run(ThreadId thread, std::uint16_t cpu, double start_ms, double length_ms,
           ThreadState then = ThreadState::kSleeping) {
    trace.threads[thread].states.push_back({ms(start_ms), kNone, cpu, ThreadState::kRunning});
    trace.threads[thread].states.push_back({ms(start_ms + length_ms), kNone, cpu, then});
  }

  // Samples are pairs of milliseconds and a value.
  void counter(CounterKind kind, std::int32_t owner, std::string_view name,
               const std::vector<std::pair<double, double>>& samples) {
    Counter& added = trace.counters.emplace_back(Counter{kind, owner, id(name)});
    for (const auto& [time, value] : samples) added.samples.push_back({ms(time), value});
  }

  void frame(double start_ms, double length_ms, Verdict verdict) {
    const Interval span = {ms(start_ms), ms(start_ms + length_ms)};
    apps[0].frames.push_back({.process = 0, .verdict = verdict, .span = span, .render = Work{kRender, span}});
  }

  // Outermost first.
  StackId stack(const std::vector<std::string_view>& functions) {
    StackId caller = kNone;
    for (const std::string_view function : functions) {
      trace.profile.stacks.push_back({caller, id(function), id("libowl.so")});
      caller = trace.profile.stacks.size() - 1;
    }
    return caller;
  }

  std::vector<Finding> findings() const { return findings_in(trace.span); }
  std::vector<Finding> findings_in(Interval window) const {
    return find_all({TraceView(trace, 2), apps, window, 2}, 2);
  }

  std::vector<std::string> ids() const {
    std::vector<std::string> all;
    for (const Finding& finding : findings()) all.push_back(finding.id);
    return all;
  }

  // Also checks that it says all that a finding must.
  Finding only(std::string_view expected_id) const {
    EXPECT_THAT(ids(), testing::ElementsAre(expected_id));
    Finding finding = findings().at(0);
    EXPECT_FALSE(finding.candidates.empty() || finding.next_check.empty() ||
                 finding.cannot_conclude.empty() || finding.remedy.empty());
    return finding;
  }

  Run trace;
  std::vector<App> apps;
};

MATCHER(IsHealthy, "") {
  for (const Finding& finding : arg.findings()) *result_listener << finding.observation << ' ';
  return arg.findings().empty();
}

}  // namespace frameowl
