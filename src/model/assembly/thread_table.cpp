#include "model/assembly/thread_table.h"

#include <algorithm>
#include <array>
#include <map>

namespace frameowl {
namespace {

// What an Android app is called between its fork and learning which app it is.
bool is_placeholder(std::string_view name) {
  constexpr std::array<std::string_view, 6> kPlaceholders = {"zygote", "zygote64", "usap32",
                                                             "usap64", "main",     "<pre-initialized>"};
  return std::ranges::find(kPlaceholders, name) != kPlaceholders.end();
}

}  // namespace

ThreadTable::ThreadTable(Run& trace) : trace_(trace), lives_{{kNone, 1}} { look_up(0); }

ThreadTable::SlotId ThreadTable::look_up(std::int64_t tid) {
  const auto [found, is_new] = slot_ids_.try_emplace(tid, static_cast<SlotId>(slots_.size()));
  if (is_new) slots_.push_back({tid});
  if (static_cast<std::uint64_t>(tid) < small_tid_slots_.size()) small_tid_slots_[tid] = found->second;
  return found->second;
}

void ThreadTable::settle(const std::vector<TaskEvent>& tasks, const std::vector<ThreadFact>& thread_facts,
                         const std::vector<ProcessFact>& process_facts) {
  split_lives(tasks);
  apply(thread_facts);
  for (const TaskEvent& task : tasks) {
    if (task.kind == TaskEvent::kNewProcess) process_at(task.tid, task.time);
    if (task.kind != TaskEvent::kNewThread) continue;
    const ThreadId creator = thread_at(task.creator, task.time);
    const ThreadId created = thread_at(task.tid, task.time);
    if (creator != kNone && created != kNone && trace_.threads[created].process == kNone) {
      trace_.threads[created].process = trace_.threads[creator].process;
    }
  }
  apply(process_facts);
}

void ThreadTable::split_lives(const std::vector<TaskEvent>& tasks) {
  struct History {
    std::vector<Nanos> rebirths;
    bool born = false;
    bool awaits_birth = false;
  };
  std::map<SlotId, History> histories;
  for (const TaskEvent& task : tasks) {
    if (task.kind == TaskEvent::kKilled) continue;
    const SlotId id = slot_of(task.tid);
    History& history = histories[id];
    if (task.kind == TaskEvent::kFreed) {
      if (slots_[id].last_seen <= task.time) continue;
      history.rebirths.push_back(task.time + 1);
      history.awaits_birth = true;
    } else {
      const bool had_owner = history.born || slots_[id].first_seen < task.time;
      if (had_owner && !history.awaits_birth) history.rebirths.push_back(task.time);
      history = {std::move(history.rebirths), true, false};
    }
  }
  for (SlotId id = kIdleSlot + 1; id < slots_.size(); ++id) add_lives(slots_[id], histories[id].rebirths);
}

void ThreadTable::add_lives(const Slot& slot, const std::vector<Nanos>& rebirths) {
  const auto count = static_cast<std::uint32_t>(rebirths.size() + 1);
  lives_.push_back({static_cast<ThreadId>(trace_.threads.size()), count});
  births_.push_back(0);
  births_.insert(births_.end(), rebirths.begin(), rebirths.end());
  for (std::uint32_t life = 0; life < count; ++life) {
    trace_.threads.push_back({slot.tid});
    sizes_.push_back({(slot.sizes.slices + count - 1) / count, slot.sizes.states / count + 2});
  }
}

ThreadId ThreadTable::life_at(Lives lives, Nanos time) const {
  const auto first = births_.begin() + lives.first;
  return std::upper_bound(first + 1, first + lives.count, time) - births_.begin() - 1;
}

void ThreadCursor::move_on(ThreadTable::SlotId slot, Nanos time) {
  const ThreadTable::Lives lives = table_.lives_[slot];
  const ThreadId thread = table_.thread_in(slot, time);
  const bool is_last = thread - lives.first + 1 == lives.count;
  current_[slot] = {is_last ? kUnfinished : table_.births_[thread + 1], thread};
}

ThreadId ThreadTable::thread_at(std::int64_t tid, Nanos time) {
  const SlotId id = slot_of(tid);
  if (id == lives_.size()) add_lives(slots_[id], {});
  return thread_in(id, time);
}

ProcessId ThreadTable::process_at(std::int64_t pid, Nanos time) {
  const ThreadId main_thread = thread_at(pid, time);
  if (main_thread == kNone) return kNone;
  ProcessId& process = trace_.threads[main_thread].process;
  if (process == kNone) {
    process = trace_.processes.size();
    trace_.processes.push_back({.pid = pid, .main_thread = main_thread});
  }
  return process;
}

void ThreadTable::apply(const std::vector<ThreadFact>& facts) {
  std::vector<Nanos> named_at;
  for (const bool self_reported : {false, true}) {
    for (const ThreadFact& fact : facts) {
      if (fact.self_reported != self_reported) continue;
      const ThreadId id = thread_at(fact.tid, fact.time);
      if (id == kNone) continue;
      if (fact.pid != 0 && trace_.threads[id].process == kNone) {
        const ProcessId process = process_at(fact.pid, fact.time);
        trace_.threads[id].process = process;
      }
      named_at.resize(trace_.threads.size());
      // An undated name may be the oldest, so it only fills a gap.
      const Nanos time = fact.time == kUndated ? 0 : fact.time;
      if (fact.name != 0 && time >= named_at[id]) {
        trace_.threads[id].name = fact.name;
        named_at[id] = time;
      }
    }
  }
}

void ThreadTable::apply(const std::vector<ProcessFact>& facts) {
  for (const ProcessFact& fact : facts) {
    const ProcessId id = process_at(fact.pid, fact.time);
    if (id == kNone) continue;
    Process& process = trace_.processes[id];
    const bool placeholder = is_placeholder(trace_.strings[fact.name]);
    if (placeholder && process.name != 0 && !is_placeholder(trace_.strings[process.name])) continue;
    if (fact.name != 0) process.name = fact.name;
    if (fact.uid) process.uid = fact.uid;
  }
  // An app that was listed only before it had its name has at least its main thread's.
  for (Process& process : trace_.processes) {
    const StringId thread_name = trace_.threads[process.main_thread].name;
    if (is_placeholder(trace_.strings[process.name]) && thread_name != 0 &&
        !is_placeholder(trace_.strings[thread_name])) {
      process.name = 0;
      process.uid.reset();
    }
  }
}

}  // namespace frameowl
