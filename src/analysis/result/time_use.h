#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/result/app.h"

namespace frameowl {

// An app's threads of one name. The name has its numbers folded, as in "pool-*-thread-*", and is "main" for
// the main thread.
struct ThreadUse {
  std::string name;
  // The one that ran most.
  ThreadId busiest = kNone;
  std::size_t threads = 0;
  Nanos running = 0;
  Nanos runnable = 0;
  std::size_t wakeups = 0;
};

// Waits of one kind, such as binder calls to one method of one server, or for locks that one method held.
struct Waits {
  // The server's process, or the name of the thread that held the lock. Empty if the trace does not say.
  std::string party;
  // The interface and method, or the owner's method with its file and line. Empty if the trace does not say.
  std::string place;
  std::size_t count = 0;
  Nanos total = 0;
  Nanos on_main_thread = 0;
  Work longest;
};

// Where an app's time went in the window, with or without late frames. Each list has the costliest first.
struct TimeUse {
  // The time in which slices, and scheduling, were recorded; 0 where they were not.
  Nanos slices_seen = 0;
  Nanos scheduling_seen = 0;

  // All of them, so one that is not here had no finished call.
  std::vector<Section> sections;
  std::vector<ThreadUse> threads;
  std::vector<Waits> binder;
  std::vector<Waits> locks;
  // Its `place` is the app's own section that holds most of that time, if one does.
  Waits main_thread_io;
  Waits collections;

  Measured cpu_ms;
  Measured main_thread_cpu_ms;
  // In the outermost of the app's own sections.
  Measured main_thread_sections_ms;
  // Threads that ran, and those of them that were first seen and ended in the window.
  Measured active_threads;
  Measured short_lived_threads;
  Measured wakeups;
  Measured binder_calls;
  Measured binder_ms;
  // For Java's monitors, of all threads together.
  Measured lock_waits;
  Measured lock_wait_ms;
  Measured gc_runs;
  Measured gc_ms;
  Measured main_thread_io_ms;
  // At the last heap dump, whatever the window.
  Measured unreleased_bytes;
};

Message title_of(const StartupPhase& phase);

// As in "1,062", and with one decimal under 10 ms.
std::string grouped_ms(Nanos time);

// Its measured fields, under their own names.
std::vector<NamedValue> named_values(const TimeUse& use);

}  // namespace frameowl
