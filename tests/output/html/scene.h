#pragma once

#include <algorithm>
#include <string>

#include "analysis/result/analysis.h"
#include "model/run.h"

namespace frameowl::test {

// A trace with its analysis, made without a reader or an analyzer: one app, whose UI thread waits for a
// worker.
struct Scene {
  // On a wall clock, and odd: no JavaScript number holds it.
  static constexpr Nanos kOrigin = 1'700'000'000'000'000'001;
  static constexpr ThreadId kUi = 0;
  static constexpr ThreadId kWorker = 1;

  static Nanos at(double ms) { return kOrigin + static_cast<Nanos>(ms * kMillisecond); }

  Run trace;
  Analysis analysis;

  explicit Scene(double length_ms = 1000) {
    trace.span = trace.sched_span = analysis.window = {at(0), at(length_ms)};
    trace.processes = {{.pid = 100, .name = trace.strings.intern("com.example.owl"), .main_thread = kUi}};
    trace.threads = {{.tid = 100, .process = 0, .name = trace.strings.intern("example.owl")},
                     {.tid = 101, .process = 0, .name = trace.strings.intern("worker")}};
    analysis.apps = {{.name = "com.example.owl", .pid = 100, .processes = {0}}};
  }

  App& app() { return analysis.apps.front(); }

  // Slices and states must be added in order of their start.
  SliceId slice(ThreadId thread, double from, double to, std::string_view name, SliceId parent = kNone) {
    auto& slices = trace.threads[thread].slices;
    slices.push_back({at(from), at(to), trace.strings.intern(name), parent});
    return slices.size() - 1;
  }

  void state(ThreadId thread, double from, ThreadState state, std::uint32_t detail = kNone, int cpu = 0) {
    trace.threads[thread].states.push_back({at(from), detail, static_cast<std::uint16_t>(cpu), state});
  }

  void frame(double from, double to, Verdict verdict, std::uint32_t incident = kNone) {
    app().frames.push_back(
        {.verdict = verdict, .span = {at(from), at(to)}, .deadline = at(from + 16), .incident = incident});
  }

  // A late frame that loses `lost` ms in a slice named `name`, until the worker wakes it.
  void late_frame(double from, int lost, const std::string& name, Cause cause = Cause::kLock) {
    const double woken = from + 2 + lost;
    slice(kUi, from + 1, woken + 2, name, slice(kUi, from, woken + 4, "Choreographer#doFrame"));
    slice(kWorker, from, woken, "decode");
    state(kUi, from, ThreadState::kRunning);
    state(kUi, from + 2, ThreadState::kSleeping);
    state(kUi, woken, ThreadState::kRunnable, kWorker);
    state(kUi, woken + 1, ThreadState::kRunning);
    state(kUi, woken + 4, ThreadState::kSleeping);
    state(kWorker, from, ThreadState::kRunning, kNone, 1);
    state(kWorker, woken + 1, ThreadState::kSleeping);

    const Share share{.culprit = {.cause = cause, .place = {Place::Role::kUi, "", {name}}},
                      .lost = lost * kMillisecond,
                      .evidence = {at(from + 2), at(woken)},
                      .thread = {kUi, 100},
                      .counterpart = {kWorker, 101},
                      .stack = {"Choreographer#doFrame", name}};
    frame(from, woken + 4, Verdict::kLate, app().incidents.size());
    app().incidents.push_back({.span = app().frames.back().span,
                               .lost = share.lost,
                               .breakdown = {share},
                               .frames = 1,
                               .threads = {share.thread, share.counterpart}});
  }

  // Makes a culprit of one incident's top share.
  void blame(std::size_t incident) {
    const Share& top = app().incidents[incident].top();
    app().culprits.push_back(
        {.culprit = top.culprit, .lost = top.lost, .frames = 1, .incidents = {incident}});
  }
};

}  // namespace frameowl::test
