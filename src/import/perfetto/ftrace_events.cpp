#include "import/perfetto/ftrace_events.h"

#include "model/run.h"

namespace frameowl::perfetto {
namespace {

// Field numbers in FtraceEvent.
enum EventId : std::uint32_t {
  kSchedSwitch = 4,
  kCpuFrequency = 11,
  kCpuFrequencyLimits = 12,
  kCpuIdle = 13,
  kSchedWakeup = 17,
  kSchedBlockedReason = 18,
  kSchedWaking = 20,
  kLowMemoryKill = 35,
  kDirectReclaimBegin = 46,
  kDirectReclaimEnd = 47,
  kBinderTransaction = 50,
  kBinderTransactionReceived = 51,
  kTaskNewTask = 235,
  kTaskRename = 236,
  kSchedProcessFree = 240,
  kRssStat = 313,
  kFenceInit = 316,
  kFenceSignaled = 319,
  kOomScoreAdjUpdate = 326,
  kGpuFrequency = 332,
  kMarkVictim = 334,
  kGpuMemTotal = 340,
  kThermalTemperature = 341,
  kCoolingDeviceUpdate = 342,
  kRssStatThrottled = 359,
  kDmaFenceInit = 414,
  kDmaFenceSignaled = 416,
  kDmaFenceWaitStart = 417,
  kDmaFenceWaitEnd = 418,
  kKgslGpuFrequency = 509,
};

// These are frequent, so it keeps its fields in registers.
void add_cpu_state(const FtraceEvent& event, CounterKind kind, EventBatch& batch) {
  enum { kState = 1, kCpu = 2 };
  std::int32_t state = 0;
  std::int32_t cpu = 0;
  for_each_field(event.body, [&](const Field& field) {
    state = field.number == kState ? field.int32() : state;
    cpu = field.number == kCpu ? field.int32() : cpu;
  });
  batch.counters.emplace_back() = {event.time, static_cast<double>(state), kind, cpu};
}

void add_switch(const FtraceEvent& event, std::uint32_t cpu, EventBatch& batch) {
  enum { kPreviousName = 1, kPreviousTid = 2, kPreviousState = 4, kNextName = 5, kNextTid = 6 };
  const Message<6> body(event.body);
  batch.add_sched(SchedEvent::kSwitch, event.time, cpu, body[kNextTid].uint32(), body[kPreviousTid].uint32(),
                  decode_state(body[kPreviousState].value));
  batch.name_thread(event.time, body[kPreviousTid].uint32(), batch.strings.intern(body[kPreviousName].bytes));
  batch.name_thread(event.time, body[kNextTid].uint32(), batch.strings.intern(body[kNextName].bytes));
}

void add_wake(const FtraceEvent& event, std::uint32_t cpu, EventBatch& batch) {
  enum { kTid = 2 };
  batch.add_sched(event.id == kSchedWaking ? SchedEvent::kWaking : SchedEvent::kWakeup, event.time, cpu,
                  Message<2>(event.body)[kTid].uint32(), event.tid, in_interrupt(event.flags) ? 1 : 0);
}

BlockedReason blocked_reason(const FtraceEvent& event) {
  enum { kTid = 1, kCaller = 2, kIoWait = 3 };
  const Message<3> body(event.body);
  // Without symbolize_ksyms the caller is an address, and names nothing.
  const StringId symbol = body[kCaller].value == body[kCaller].uint32() ? body[kCaller].uint32() : 0;
  return {event.time, body[kTid].uint32(), body[kIoWait].flag(), symbol};
}

void add_new_task(const FtraceEvent& event, std::uint32_t cpu, EventBatch& batch) {
  enum { kTid = 1, kName = 2, kCloneFlags = 3 };
  constexpr std::uint64_t kCloneThread = 0x10000;
  const Message<3> body(event.body);
  const std::uint32_t tid = body[kTid].uint32();
  const bool is_thread = (body[kCloneFlags].value & kCloneThread) != 0;
  batch.task_events.push_back(
      {event.time, is_thread ? TaskEvent::kNewThread : TaskEvent::kNewProcess, tid, event.tid});
  batch.rename_thread(event.time, tid, batch.strings.intern(body[kName].bytes));
  batch.add_sched(SchedEvent::kWaking, event.time, cpu, tid, event.tid, SchedEvent::kByCreation);
}

void add_binder(const FtraceEvent& event, EventBatch& batch) {
  enum { kId = 1, kIsReply = 5, kFlags = 7 };
  constexpr std::uint64_t kOneWay = 1;
  const Message<7> body(event.body);
  auto kind = body[kIsReply].flag() ? BinderEvent::kReply : BinderEvent::kCall;
  if (event.id == kBinderTransactionReceived) kind = BinderEvent::kReceived;
  if (kind == BinderEvent::kCall && (body[kFlags].value & kOneWay) != 0) return;
  batch.binder_events.push_back({event.time, kind, event.tid, body[kId].int32()});
}

void add_fence(const FtraceEvent& event, MarkEvent::Kind kind, EventBatch& batch) {
  enum { kContext = 1, kSequenceNumber = 3, kTimeline = 4 };
  const Message<4> body(event.body);
  const auto cookie = static_cast<std::int64_t>(body[kContext].value << 32 | body[kSequenceNumber].uint32());
  batch.async_events.push_back({event.time, kind, 0, batch.strings.intern(body[kTimeline].bytes),
                                batch.strings.intern("fence"), cookie});
}

void add_counter(const FtraceEvent& event, EventBatch& batch) {
  const Message<4> body(event.body);
  const auto add = [&](CounterKind kind, double value, std::int32_t owner, std::string_view name = {}) {
    batch.counters.push_back({event.time, value, kind, owner, batch.strings.intern(name)});
  };
  switch (event.id) {
    case kCpuFrequencyLimits: return add(CounterKind::kCpuLimit, body[2].uint32(), body[3].int32());
    case kGpuFrequency: return add(CounterKind::kGpuFrequency, body[2].uint32(), body[1].int32());
    case kKgslGpuFrequency:
      return add(CounterKind::kGpuFrequency, body[1].uint32() * 1000.0, body[2].int32());
    case kGpuMemTotal:
      return add(CounterKind::kGpuMemory, static_cast<double>(body[3].value), body[2].int32());
    case kThermalTemperature:
      return add(CounterKind::kTemperature, body[2].int32() / 1000.0, 0, body[4].bytes);
    case kCoolingDeviceUpdate: return add(CounterKind::kCooling, body[1].uint32(), 0, body[2].bytes);
    default: return add(CounterKind::kOomScore, body[2].int32(), body[3].int32());
  }
}

void add_memory_report(const FtraceEvent& event, BundleInfo& bundle) {
  const Message<4> body(event.body);
  const bool is_plain = event.id == kRssStat;
  const Field kind = body[is_plain ? 1 : 2];
  const Field bytes = body[is_plain ? 2 : 4];
  const Field is_own = body[is_plain ? 3 : 1];
  const Field space = body[is_plain ? 4 : 3];
  // The kernel's count can dip below 0 for a moment.
  if (kind.value >= MemoryReport::kKinds || bytes.int64() < 0) return;
  bundle.memory_reports.push_back({event.time, static_cast<double>(bytes.value), event.tid, space.uint32(),
                                   static_cast<MemoryReport::Kind>(kind.value),
                                   is_own.number == 0 || is_own.flag()});
}

void add_task_end(const FtraceEvent& event, TaskEvent::Kind kind, std::size_t tid_field, EventBatch& batch) {
  batch.task_events.push_back({event.time, kind, Message<2>(event.body)[tid_field].uint32()});
}

[[gnu::noinline]] void add_rarer_event(const FtraceEvent& event, BundleInfo& bundle, EventBatch& batch) {
  switch (event.id) {
    case kCpuFrequency: return add_cpu_state(event, CounterKind::kCpuFrequency, batch);
    case kSchedSwitch: return add_switch(event, bundle.cpu, batch);
    case kSchedWaking:
    case kSchedWakeup: return add_wake(event, bundle.cpu, batch);
    case kSchedBlockedReason: return bundle.blocked_reasons.push_back(blocked_reason(event));
    case kTaskNewTask: return add_new_task(event, bundle.cpu, batch);
    case kTaskRename: {
      // Since Linux 6.14 the event has no tid of its own.
      const Message<3> body(event.body);
      return batch.rename_thread(event.time, body.has(1) ? body[1].uint32() : event.tid,
                                 batch.strings.intern(body[3].bytes));
    }
    case kSchedProcessFree: return add_task_end(event, TaskEvent::kFreed, 2, batch);
    case kLowMemoryKill: return add_task_end(event, TaskEvent::kKilled, 2, batch);
    case kMarkVictim: return add_task_end(event, TaskEvent::kKilled, 1, batch);
    case kBinderTransaction:
    case kBinderTransactionReceived: return add_binder(event, batch);
    case kDirectReclaimBegin:
      return batch.add_mark(MarkEvent::kBegin, event.time, event.tid,
                            batch.strings.intern(kDirectReclaimSlice));
    case kDmaFenceWaitStart:
      return batch.add_mark(MarkEvent::kBegin, event.time, event.tid, batch.strings.intern(kFenceWaitSlice));
    case kDirectReclaimEnd:
    case kDmaFenceWaitEnd: return batch.add_mark(MarkEvent::kEnd, event.time, event.tid);
    case kRssStat:
    case kRssStatThrottled: return add_memory_report(event, bundle);
    case kFenceInit:
    case kDmaFenceInit: return add_fence(event, MarkEvent::kBegin, batch);
    case kFenceSignaled:
    case kDmaFenceSignaled: return add_fence(event, MarkEvent::kEnd, batch);
    case kCpuFrequencyLimits:
    case kGpuFrequency:
    case kKgslGpuFrequency:
    case kGpuMemTotal:
    case kThermalTemperature:
    case kCoolingDeviceUpdate:
    case kOomScoreAdjUpdate: return add_counter(event, batch);
    default: break;
  }
}

}  // namespace

[[gnu::noinline, gnu::flatten]] void add_kernel_event(const FtraceEvent& event, BundleInfo& bundle,
                                                      EventBatch& batch) {
  if (event.id != kCpuIdle) return add_rarer_event(event, bundle, batch);
  batch.keeps_idle_states ? add_cpu_state(event, CounterKind::kCpuIdle, batch) : batch.note_time(event.time);
}

}  // namespace frameowl::perfetto
