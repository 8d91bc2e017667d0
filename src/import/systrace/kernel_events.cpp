#include "import/systrace/kernel_events.h"

#include <algorithm>
#include <array>
#include <boost/unordered/unordered_flat_map.hpp>

#include "import/atrace/atrace_text.h"
#include "import/systrace/arguments.h"
#include "model/run.h"

namespace frameowl::systrace {
namespace {

struct Event : EventLine {
  Arguments values;
  Piece& piece;
  EventBatch& batch;

  void name_thread(std::uint32_t thread, std::string_view name) const {
    if (thread != 0) batch.name_thread(time, thread, batch.strings.intern(name));
  }

  bool add_counter(CounterKind kind, std::optional<std::uint32_t> owner, std::optional<double> value,
                   std::optional<std::string_view> name = "") const {
    if (!owner || !value || !name) return false;
    batch.counters.push_back(
        {time, *value, kind, static_cast<std::int32_t>(*owner), batch.strings.intern(*name)});
    return true;
  }

  bool add_task(TaskEvent::Kind kind, std::optional<std::uint32_t> thread) const {
    if (thread) batch.task_events.push_back({time, kind, *thread, tid});
    return thread.has_value();
  }
};

[[gnu::flatten]] bool on_mark(const Event& event) {
  std::string_view text = event.arguments;
  if (take_prefix(text, "tracing_mark_write:")) text = trim_front(text);
  // A driver's slices in an interrupt are no work of the thread that happened to have the CPU.
  if (event.in_interrupt && (text.starts_with("B|") || text.starts_with("E|") || text == "E")) return true;
  atrace::add_text(event.time, event.tid, text, event.batch);
  return true;
}

// Letters combine, as in "D|K". D with N is a kernel thread with nothing to do, which new kernels call I.
ThreadState to_state(std::string_view letters) {
  switch (letters.empty() ? '?' : letters.front()) {
    case 'R': return ThreadState::kRunnable;
    case 'D': return contains(letters, "N") ? ThreadState::kSleeping : ThreadState::kBlocked;
    case 'X':
    case 'x':
    case 'Z': return ThreadState::kDead;
    case 'S':
    case 'I':
    case 'P':
    case 'T':
    case 't': return ThreadState::kSleeping;
    default: return ThreadState::kUnknown;
  }
}

[[gnu::flatten]] bool on_switch(const Event& event) {
  const std::size_t arrow = event.arguments.find("==> next_comm=");
  if (arrow == kNotFound) return false;
  const Arguments stops(event.arguments.substr(0, arrow));
  const Arguments starts(event.arguments.substr(arrow + 4));
  const auto previous_name = stops.text("prev_comm=", "prev_pid=");
  const auto next_name = starts.text("next_comm=", "next_pid=");
  if (!previous_name || !next_name) return false;
  const auto previous = stops.past(*previous_name).tid("prev_pid=");
  const auto state = stops.past(*previous_name).word("prev_state=");
  const auto next = starts.past(*next_name).tid("next_pid=");
  // Without the priority, the tid before it may have been cut short.
  if (!previous || !state || !next || !starts.past(*next_name).word("next_prio=")) return false;
  event.batch.add_sched(SchedEvent::kSwitch, event.time, event.cpu, *next, *previous,
                        SchedEvent::leaves(to_state(*state), state->find_first_of("+IKNZ") != kNotFound));
  event.name_thread(*previous, *previous_name);
  event.name_thread(*next, *next_name);
  return true;
}

template <SchedEvent::Kind kKind>
[[gnu::flatten]] bool on_wake(const Event& event) {
  const auto name = event.values.text("comm=", "pid=");
  if (!name) return false;
  const Arguments values = event.values.past(*name);
  const auto woken = values.tid("pid=");
  const auto target = values.cpu("target_cpu=");
  if (!woken || !target) return false;
  if (values.word("success=") == "0") return true;
  event.batch.add_sched(kKind, event.time, event.cpu, *woken, event.tid, event.in_interrupt ? 1 : 0);
  if (kKind == SchedEvent::kWakeup) event.piece.cpu(*target).last_given_work = event.time;
  return true;
}

bool on_blocked_reason(const Event& event) {
  const auto thread = event.values.tid("pid=");
  const auto io_wait = event.values.number("iowait=");
  if (!thread || !io_wait) return false;
  std::string_view caller = event.values.word("caller=").value_or("");
  // A kernel that hides its symbols gives an address.
  caller = caller.empty() || is_digit(caller.front()) ? "" : caller.substr(0, caller.find('+'));
  event.batch.blocked_reasons.push_back(
      {event.time, *thread, *io_wait != 0, event.batch.strings.intern(caller)});
  return true;
}

bool on_new_task(const Event& event) {
  constexpr std::uint64_t kCloneThread = 0x10000;
  const auto thread = event.values.tid("pid=");
  const auto name = event.values.text("comm=", "clone_flags=");
  const auto flags = name ? event.values.past(*name).number<std::uint64_t>("clone_flags=", 16) : std::nullopt;
  if (!thread || !flags) return false;
  event.name_thread(*thread, *name);
  event.batch.add_sched(SchedEvent::kWaking, event.time, event.cpu, *thread, event.tid,
                        SchedEvent::kByCreation);
  return event.add_task((*flags & kCloneThread) != 0 ? TaskEvent::kNewThread : TaskEvent::kNewProcess,
                        thread);
}

// Some kernels leave out the pid, which is then the running thread's.
bool on_rename(const Event& event) {
  const auto name = event.values.text("newcomm=", "oom_score_adj=");
  if (name) event.name_thread(event.values.tid("pid=").value_or(event.tid), *name);
  return name.has_value();
}

bool on_free(const Event& event) {
  const auto name = event.values.text("comm=", "pid=");
  return name && event.add_task(TaskEvent::kFreed, event.values.past(*name).tid("pid="));
}

// "NAME (PID), page cache ..."
bool on_low_memory_kill(const Event& event) {
  const std::string_view victim = event.arguments.substr(0, event.arguments.rfind("), page cache"));
  const auto pid = to_number<std::uint32_t>(victim.substr(victim.rfind('(') + 1));
  return pid && *pid < kUnknownTid && event.add_task(TaskEvent::kKilled, pid);
}

bool on_binder_send(const Event& event) {
  constexpr std::uint32_t kOneWay = 1;
  const auto transaction = event.values.number<std::int32_t>("transaction=");
  const auto reply = event.values.number("reply=");
  const auto flags = event.values.number<std::uint32_t>("flags=", 16);
  if (!transaction || !reply || !flags) return false;
  if (*reply != 0 || (*flags & kOneWay) == 0) {
    event.batch.binder_events.push_back(
        {event.time, *reply != 0 ? BinderEvent::kReply : BinderEvent::kCall, event.tid, *transaction});
  }
  return true;
}

bool on_binder_receive(const Event& event) {
  const auto transaction = event.values.number<std::int32_t>("transaction=");
  if (transaction)
    event.batch.binder_events.push_back({event.time, BinderEvent::kReceived, event.tid, *transaction});
  return transaction.has_value();
}

bool on_cpu_frequency(const Event& event) {
  return event.add_counter(CounterKind::kCpuFrequency, event.values.cpu("cpu_id="),
                           event.values.number("state="));
}

bool on_cpu_limits(const Event& event) {
  return event.add_counter(CounterKind::kCpuLimit, event.values.cpu("cpu_id="), event.values.number("max="));
}

// Leaving idle is -1, printed as an unsigned number.
[[gnu::flatten]] bool on_cpu_idle(const Event& event) {
  const auto state = event.values.number("state=");
  return state && event.add_counter(CounterKind::kCpuIdle, event.values.cpu("cpu_id="),
                                    static_cast<std::int32_t>(*state));
}

// Qualcomm's driver has its own word for it.
bool on_gpu_frequency(const Event& event) {
  const auto khz = event.values.number("state=");
  return event.add_counter(CounterKind::kGpuFrequency, event.values.cpu("gpu_id="),
                           khz ? khz : event.values.number("gpu_freq="));
}

bool on_gpu_memory(const Event& event) {
  return event.add_counter(CounterKind::kGpuMemory, event.values.tid("pid="), event.values.number("size="));
}

bool on_temperature(const Event& event) {
  const auto millidegrees = event.values.number("temp=");
  return millidegrees &&
         event.add_counter(CounterKind::kTemperature, 0, static_cast<double>(*millidegrees) / 1000,
                           event.values.text("thermal_zone=", "id="));
}

bool on_cooling(const Event& event) {
  return event.add_counter(CounterKind::kCooling, 0, event.values.number("target="),
                           event.values.text("type=", "target="));
}

bool on_oom_score(const Event& event) {
  return event.add_counter(CounterKind::kOomScore, event.values.tid("pid="),
                           event.values.number("oom_score_adj="));
}

// Older kernels number the kinds of memory, and newer ones name them.
bool on_rss(const Event& event) {
  constexpr std::array<std::string_view, 4> kTypes = {"MM_FILEPAGES", "MM_ANONPAGES", "MM_SWAPENTS",
                                                      "MM_SHMEMPAGES"};
  const std::size_t named =
      std::ranges::find(kTypes, event.values.word("type=").value_or("")) - kTypes.begin();
  const std::size_t kind = event.values.number<std::size_t>("member=").value_or(named);
  const auto bytes = event.values.number("size=");
  if (bytes && *bytes >= 0 && kind < MemoryReport::kKinds) {
    event.piece.memory_reports.push_back({event.time, static_cast<double>(*bytes), event.tid,
                                          event.values.number<std::uint32_t>("mm_id=").value_or(0),
                                          static_cast<MemoryReport::Kind>(kind),
                                          event.values.word("curr=") != "0"});
  }
  return bytes.has_value();
}

template <MarkEvent::Kind kKind>
bool on_fence(const Event& event) {
  const auto timeline = event.values.text("timeline=", "context=");
  const auto context = event.values.number<std::uint64_t>("context=");
  const auto number = event.values.number<std::uint64_t>("seqno=");
  if (!timeline || !context || !number) return false;
  const StringId track = event.batch.strings.intern(*timeline);
  event.batch.async_events.push_back({event.time, kKind, 0, track, event.batch.strings.intern("fence"),
                                      static_cast<std::int64_t>(*context << 32 ^ *number)});
  return true;
}

template <const std::string_view& kName>
bool begin_slice(const Event& event) {
  event.batch.add_mark(MarkEvent::kBegin, event.time, event.tid, event.batch.strings.intern(kName));
  return true;
}

bool end_slice(const Event& event) {
  event.batch.add_mark(MarkEvent::kEnd, event.time, event.tid);
  return true;
}

using Handler = bool (*)(const Event&);

Handler handler_of(std::string_view event) {
  static const boost::unordered_flat_map<std::string_view, Handler, std::hash<std::string_view>> handlers = {
      {"tracing_mark_write", on_mark},
      {"print", on_mark},
      {"0", on_mark},
      {"sched_switch", on_switch},
      {"sched_waking", on_wake<SchedEvent::kWaking>},
      {"sched_wakeup", on_wake<SchedEvent::kWakeup>},
      {"sched_blocked_reason", on_blocked_reason},
      {"task_newtask", on_new_task},
      {"task_rename", on_rename},
      {"sched_process_free", on_free},
      {"binder_transaction", on_binder_send},
      {"binder_transaction_received", on_binder_receive},
      {"cpu_frequency", on_cpu_frequency},
      {"cpu_frequency_limits", on_cpu_limits},
      {"cpu_idle", on_cpu_idle},
      {"gpu_frequency", on_gpu_frequency},
      {"gpu_mem_total", on_gpu_memory},
      {"thermal_temperature", on_temperature},
      {"cdev_update", on_cooling},
      {"dma_fence_init", on_fence<MarkEvent::kBegin>},
      {"dma_fence_signaled", on_fence<MarkEvent::kEnd>},
      {"fence_init", on_fence<MarkEvent::kBegin>},
      {"fence_signaled", on_fence<MarkEvent::kEnd>},
      {"dma_fence_wait_start", begin_slice<kFenceWaitSlice>},
      {"dma_fence_wait_end", end_slice},
      {"fence_wait_start", begin_slice<kFenceWaitSlice>},
      {"fence_wait_end", end_slice},
      {"mm_vmscan_direct_reclaim_begin", begin_slice<kDirectReclaimSlice>},
      {"mm_vmscan_direct_reclaim_end", end_slice},
      {"rss_stat", on_rss},
      {"rss_stat_throttled", on_rss},
      {"oom_score_adj_update", on_oom_score},
      {"lowmemory_kill", on_low_memory_kill},
      {"mark_victim",
       [](const Event& kill) { return kill.add_task(TaskEvent::kKilled, kill.values.tid("pid=")); }},
  };
  const auto found = handlers.find(event);
  return found == handlers.end() ? nullptr : found->second;
}

}  // namespace

[[gnu::noinline]] bool add_kernel_event(const EventLine& line, Piece& piece) {
  const Handler handler = handler_of(line.event);
  return handler == nullptr || handler({line, Arguments(line.arguments), piece, piece.batch});
}

}  // namespace frameowl::systrace
