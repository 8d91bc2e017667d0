#pragma once

#include <span>
#include <string>

#include "analysis/time_use/time_use.h"

namespace frameowl::time_use {

// One app in the analyzed window.
struct Subject {
  const TraceView& view;
  std::vector<ThreadId> threads;
  Interval window;
  // False where the config shows that the app's own sections were not recorded.
  bool may_have_own = true;
};

// As ThreadUse::name.
std::string group_name(const TraceView& view, ThreadId thread);

struct Sections {
  std::vector<Section> costliest_first;
  // In the outermost of the app's own.
  Nanos own_on_main_thread = 0;
};

// sections.cpp: those in these stretches, each of another thread. A call is cut to its stretch.
Sections sections_in(const Subject& subject, std::span<const Work> stretches);

// Each fills its lists and totals of `use`. threads.cpp:
void add_threads(const Subject& subject, TimeUse& use);
// waits.cpp:
void add_binder_calls(const Subject& subject, TimeUse& use);
void add_locks_and_collections(const Subject& subject, TimeUse& use);
void add_main_thread_io(const Subject& subject, TimeUse& use);

}  // namespace frameowl::time_use
