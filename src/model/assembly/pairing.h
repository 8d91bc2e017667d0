#pragma once

#include <vector>

#include "model/assembly/event_log.h"
#include "model/assembly/thread_table.h"

// Begins and ends become slices. An end without a begin is dropped; a begin without an end stays unfinished.
namespace frameowl {

// The events of these two hold slots where they had tids. Those before `complete_from` are left out.
void pair_marks(EventLog<MarkEvent>& events, Nanos complete_from, const ThreadTable& table, Run& trace);
void pair_binder_calls(std::vector<BinderEvent> events, Nanos complete_from, const ThreadTable& table,
                       Run& trace);

// Leaves each slice's pid in its `process`.
void pair_async_events(std::vector<AsyncEvent> events, Nanos complete_from, std::vector<AsyncSlice>& slices);

// Adds slices from a second source to a thread, and nests them among its own.
void merge_slices(const std::vector<Slice>& more, Thread& thread);

}  // namespace frameowl
