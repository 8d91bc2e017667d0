#include "model/assembly/pairing.h"

#include <algorithm>
#include <boost/container_hash/hash.hpp>
#include <tuple>

#include "model/assembly/sort_by_time.h"

namespace frameowl {

[[gnu::flatten]] void pair_marks(EventLog<MarkEvent>& events, Nanos complete_from, const ThreadTable& table,
                                 Run& trace) {
  std::vector<SliceId> innermost(trace.threads.size(), kNone);
  ThreadCursor cursor(table);
  events.drain([&](const MarkEvent& event) {
    const ThreadId thread = cursor.thread_in(event.tid, event.time);
    if (thread == kNone || event.time < complete_from) return;
    Column<Slice>& slices = trace.threads[thread].slices;
    if (slices.capacity() == 0) slices.reserve(table.sizes_of(thread).slices);
    SliceId& open = innermost[thread];
    if (event.kind() == MarkEvent::kBegin) {
      slices.emplace_back() = {event.time, kUnfinished, event.name(), open};
      __builtin_prefetch(&slices.back() + 4, 1);
      open = slices.size() - 1;
    } else if (event.kind() == MarkEvent::kInstant) {
      slices.push_back({event.time, event.time, event.name(), open});
    } else if (open != kNone) {
      slices[open].end = event.time;
      open = slices[open].parent;
    }
  });
}

// A call is received by the server, whose reply is received by the caller; each leg has its own id.
// A thread that waits for a reply can serve a call meanwhile, and make another, so open calls are a stack.
void pair_binder_calls(std::vector<BinderEvent> events, Nanos complete_from, const ThreadTable& table,
                       Run& trace) {
  struct Leg {
    ThreadId sender;
    bool is_reply;
  };
  boost::unordered_flat_map<std::int32_t, Leg> in_flight;
  std::vector<std::vector<std::size_t>> open_calls(trace.threads.size());
  std::vector<std::vector<std::size_t>> open_replies(trace.threads.size());
  sort_by_time(events, &BinderEvent::time);
  std::ranges::for_each(events, [&](const BinderEvent& event) {
    const ThreadId thread = table.thread_in(event.tid, event.time);
    if (thread == kNone || event.time < complete_from) return;
    std::vector<BinderCall>& calls = trace.threads[thread].binder_calls;
    std::vector<Interval>& replies = trace.threads[thread].binder_replies;
    if (event.kind != BinderEvent::kReceived) {
      in_flight[event.transaction] = {thread, event.kind == BinderEvent::kReply};
      if (event.kind == BinderEvent::kCall) {
        open_calls[thread].push_back(calls.size());
        calls.push_back({{event.time, kUnfinished}});
      } else if (!open_replies[thread].empty()) {
        replies[open_replies[thread].back()].end = event.time;
        open_replies[thread].pop_back();
      }
      return;
    }
    const auto found = in_flight.find(event.transaction);
    if (found == in_flight.end()) return;
    const Leg leg = found->second;
    in_flight.erase(found);
    if (!leg.is_reply) {
      open_replies[thread].push_back(replies.size());
      replies.push_back({event.time, kUnfinished});
    }
    const ThreadId caller = leg.is_reply ? thread : leg.sender;
    if (open_calls[caller].empty()) return;
    BinderCall& call = trace.threads[caller].binder_calls[open_calls[caller].back()];
    call.server = leg.is_reply ? leg.sender : thread;
    if (leg.is_reply) {
      call.waited.end = event.time;
      open_calls[caller].pop_back();
    }
  });
  for (Thread& thread : trace.threads) {
    std::erase_if(thread.binder_calls, [](const BinderCall& call) { return call.waited.end == kUnfinished; });
    std::erase_if(thread.binder_replies, [](Interval reply) { return reply.end == kUnfinished; });
  }
}

void pair_async_events(std::vector<AsyncEvent> events, Nanos complete_from, std::vector<AsyncSlice>& slices) {
  boost::unordered_flat_map<std::tuple<std::int32_t, StringId, std::int64_t>, std::size_t> open;
  sort_by_time(events, &AsyncEvent::time);
  std::ranges::for_each(events, [&](const AsyncEvent& event) {
    if (event.time < complete_from) return;
    const std::tuple key(event.pid, event.track, event.cookie);
    const auto pid = static_cast<ProcessId>(event.pid);
    if (event.kind == MarkEvent::kInstant) {
      slices.push_back({event.time, event.time, pid, event.name, event.track});
    } else if (event.kind == MarkEvent::kBegin) {
      if (open.try_emplace(key, slices.size()).second) {
        slices.push_back({event.time, kUnfinished, pid, event.name, event.track});
      }
    } else if (const auto found = open.find(key); found != open.end()) {
      slices[found->second].end = event.time;
      open.erase(found);
    }
  });
}

void merge_slices(const std::vector<Slice>& more, Thread& thread) {
  Column<Slice>& slices = thread.slices;
  slices.insert(slices.end(), more.begin(), more.end());
  std::ranges::stable_sort(slices, [](const Slice& a, const Slice& b) {
    return a.start != b.start ? a.start < b.start : a.end > b.end;
  });
  SliceId parent = kNone;
  for (SliceId id = 0; id < slices.size(); ++id) {
    while (parent != kNone && slices[parent].end < slices[id].end) parent = slices[parent].parent;
    slices[id].parent = parent;
    parent = id;
  }
}

}  // namespace frameowl
