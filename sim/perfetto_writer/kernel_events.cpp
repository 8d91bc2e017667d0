#include "sim/perfetto_writer/kernel_events.h"

#include <fmt/core.h>

namespace frameowl::perfetto::writer {

FtraceEntry KernelEvents::entry(std::uint32_t field, const Message& payload) const {
  enum { kTimestamp = 1, kRunningTid = 2 };
  FtraceEntry out{FtraceEntry::Kind::kEncoded, time_, fields()};
  out.event->number(kTimestamp, time_).number(kRunningTid, running_.tid).message(field, payload);
  return out;
}

void KernelEvents::switch_to(const Task& next, Leaves state) {
  enum { kSchedSwitch = 4 };
  enum { kPrevComm = 1, kPrevPid, kPrevPrio, kPrevState, kNextComm, kNextPid, kNextPrio };
  const auto bits = static_cast<std::int64_t>(running_.tid == 0 ? Leaves::kRunnable : state);
  if (log_.encoding().compact_sched) {
    log_.add(cpu_, {FtraceEntry::Kind::kSwitch, time_, {}, next.name, next.tid, bits});
    return;
  }
  Message out = fields();
  out.text(kPrevComm, running_.name).number(kPrevPid, running_.tid).number(kPrevPrio, kDefaultPriority);
  out.number(kPrevState, bits);
  out.text(kNextComm, next.name).number(kNextPid, next.tid).number(kNextPrio, kDefaultPriority);
  add(kSchedSwitch, out);
}

Message KernelEvents::wake_fields(const Task& woken, std::uint32_t target_cpu) const {
  enum { kComm = 1, kPid, kPrio, kSuccess, kTargetCpu };
  Message out = fields();
  out.text(kComm, woken.name).number(kPid, woken.tid).number(kPrio, kDefaultPriority);
  return out.number(kSuccess, 1).number(kTargetCpu, target_cpu);
}

void KernelEvents::wake(const Task& woken, std::uint32_t target_cpu, Context context) {
  enum { kCommonFlags = 5, kSchedWaking = 20 };
  const auto flags = static_cast<std::int64_t>(context);
  if (log_.encoding().compact_sched) {
    log_.add(cpu_, {FtraceEntry::Kind::kWaking, time_, {}, woken.name, woken.tid, target_cpu, flags});
    return;
  }
  FtraceEntry out = entry(kSchedWaking, wake_fields(woken, target_cpu));
  out.event->number(kCommonFlags, flags);
  log_.add(cpu_, std::move(out));
}

void KernelEvents::wakeup(const Task& woken, std::uint32_t target_cpu) {
  enum { kSchedWakeup = 17 };
  add(kSchedWakeup, wake_fields(woken, target_cpu));
}

void KernelEvents::blocked_reason(const Task& blocked, std::string_view function, bool io_wait) {
  enum { kSchedBlockedReason = 18 };
  enum { kPid = 1, kCaller, kIoWait };
  const std::int64_t symbol = log_.intern_symbol(function);
  FtraceEntry out =
      entry(kSchedBlockedReason,
            fields().number(kPid, blocked.tid).number(kCaller, symbol).number(kIoWait, io_wait));
  out.symbol = symbol;
  log_.add(cpu_, std::move(out));
}

void KernelEvents::new_task(const Task& created) {
  enum { kTaskNewTask = 235 };
  enum { kPid = 1, kComm, kCloneFlags };
  enum { kPthreadCreate = 0x3D0F00, kFork = 0x1200011 };
  const std::int64_t flags = created.tid == created.pid ? kFork : kPthreadCreate;
  add(kTaskNewTask, fields().number(kPid, created.tid).text(kComm, created.name).number(kCloneFlags, flags));
}

void KernelEvents::rename(std::string_view name) {
  enum { kTaskRename = 236 };
  enum { kPid = 1, kOldComm, kNewComm };
  add(kTaskRename, fields().number(kPid, running_.tid).text(kOldComm, running_.name).text(kNewComm, name));
}

void KernelEvents::free_task(const Task& freed) {
  enum { kSchedProcessFree = 240 };
  enum { kComm = 1, kPid, kPrio };
  add(kSchedProcessFree,
      fields().text(kComm, freed.name).number(kPid, freed.tid).number(kPrio, kDefaultPriority));
}

void KernelEvents::print(std::string_view text) {
  enum { kPrint = 3 };
  enum { kBuf = 2 };
  add(kPrint, fields().text(kBuf, text));
}

void KernelEvents::begin(std::string_view name) { print(fmt::format("B|{}|{}\n", running_.pid, name)); }
void KernelEvents::end() { print(fmt::format("E|{}\n", running_.pid)); }
void KernelEvents::instant(std::string_view name) { print(fmt::format("I|{}|{}\n", running_.pid, name)); }

void KernelEvents::counter(std::string_view name, std::int64_t value) {
  print(fmt::format("C|{}|{}|{}\n", running_.pid, name, value));
}

void KernelEvents::async_begin(std::string_view name, std::int64_t cookie) {
  print(fmt::format("S|{}|{}|{}\n", running_.pid, name, cookie));
}

void KernelEvents::async_end(std::string_view name, std::int64_t cookie) {
  print(fmt::format("F|{}|{}|{}\n", running_.pid, name, cookie));
}

void KernelEvents::track_begin(std::string_view track, std::string_view name, std::int64_t cookie) {
  print(fmt::format("G|{}|{}|{}|{}\n", running_.pid, track, name, cookie));
}

void KernelEvents::track_end(std::string_view track, std::int64_t cookie) {
  print(fmt::format("H|{}|{}|{}\n", running_.pid, track, cookie));
}

void KernelEvents::track_instant(std::string_view track, std::string_view name) {
  print(fmt::format("N|{}|{}|{}\n", running_.pid, track, name));
}

void KernelEvents::binder_send(std::int32_t transaction, const Task& to, BinderLeg leg) {
  enum { kBinderTransaction = 50 };
  enum { kDebugId = 1, kTargetNode, kToProc, kToThread, kReply, kCode, kFlags };
  enum { kOneWay = 0x01, kAcceptFds = 0x10 };
  const bool reply = leg == BinderLeg::kReply;
  Message out = fields();
  out.number(kDebugId, transaction).number(kTargetNode, reply ? 0 : 1).number(kToProc, to.pid);
  // The driver picks the thread that serves a call only later.
  out.number(kToThread, reply ? to.tid : 0).number(kReply, reply).number(kCode, reply ? 0 : 1);
  out.number(kFlags, (reply ? 0 : kAcceptFds) | (leg == BinderLeg::kOneWayCall ? kOneWay : 0));
  add(kBinderTransaction, out);
}

void KernelEvents::binder_receive(std::int32_t transaction) {
  enum { kBinderTransactionReceived = 51 };
  enum { kDebugId = 1 };
  add(kBinderTransactionReceived, fields().number(kDebugId, transaction));
}

void KernelEvents::cpu_frequency(std::uint32_t cpu, std::int64_t khz) {
  enum { kCpuFrequency = 11 };
  enum { kState = 1, kCpuId };
  add(kCpuFrequency, fields().number(kState, khz).number(kCpuId, cpu));
}

void KernelEvents::cpu_limits(std::uint32_t cpu, std::int64_t min_khz, std::int64_t max_khz) {
  enum { kCpuFrequencyLimits = 12 };
  enum { kMinFreq = 1, kMaxFreq, kCpuId };
  add(kCpuFrequencyLimits, fields().number(kMinFreq, min_khz).number(kMaxFreq, max_khz).number(kCpuId, cpu));
}

void KernelEvents::cpu_idle(std::uint32_t cpu, std::int32_t state) {
  enum { kCpuIdle = 13 };
  enum { kState = 1, kCpuId };
  add(kCpuIdle, fields().number(kState, static_cast<std::uint32_t>(state)).number(kCpuId, cpu));
}

void KernelEvents::gpu_frequency(std::uint32_t gpu, std::int64_t khz) {
  enum { kGpuFrequency = 332 };
  enum { kGpuId = 1, kState };
  add(kGpuFrequency, fields().number(kGpuId, gpu).number(kState, khz));
}

void KernelEvents::gpu_memory(std::int32_t pid, std::int64_t bytes) {
  enum { kGpuMemTotal = 340 };
  enum { kGpuId = 1, kPid, kSize };
  add(kGpuMemTotal, fields().number(kGpuId, 0).number(kPid, pid).number(kSize, bytes));
}

void KernelEvents::temperature(std::string_view zone, std::int64_t millicelsius) {
  enum { kThermalTemperature = 341 };
  enum { kTemp = 2, kThermalZone = 4 };
  add(kThermalTemperature, fields().number(kTemp, millicelsius).text(kThermalZone, zone));
}

void KernelEvents::cooling(std::string_view device, std::int64_t step) {
  enum { kCdevUpdate = 342 };
  enum { kTarget = 1, kType };
  add(kCdevUpdate, fields().number(kTarget, step).text(kType, device));
}

void KernelEvents::fence(FenceStep step, const Fence& fence) {
  enum { kContext = 1, kDriver, kSeqno, kTimeline };
  Message out = fields();
  out.number(kContext, fence.context).text(kDriver, "simulated").number(kSeqno, fence.seqno);
  add(static_cast<std::uint32_t>(step), out.text(kTimeline, fence.timeline));
}

void KernelEvents::reclaim_begin() {
  enum { kDirectReclaimBegin = 46 };
  enum { kOrder = 1, kMayWritepage };
  add(kDirectReclaimBegin, fields().number(kOrder, 0).number(kMayWritepage, 1));
}

void KernelEvents::reclaim_end() {
  enum { kDirectReclaimEnd = 47 };
  enum { kPagesReclaimed = 1 };
  add(kDirectReclaimEnd, fields().number(kPagesReclaimed, 32));
}

void KernelEvents::rss(int member, std::int64_t bytes, std::int64_t address_space, bool is_own,
                       bool throttled) {
  if (throttled) {
    enum { kRssStatThrottled = 359, kCurr = 1, kMember, kMmId, kSize };
    Message out = fields().number(kCurr, is_own).number(kMember, member);
    return add(kRssStatThrottled, out.number(kMmId, address_space).number(kSize, bytes));
  }
  enum { kRssStat = 313, kMember = 1, kSize, kCurr, kMmId };
  Message out = fields().number(kMember, member).number(kSize, bytes);
  add(kRssStat, out.number(kCurr, is_own).number(kMmId, address_space));
}

void KernelEvents::oom_score(const Task& process, std::int64_t score) {
  enum { kOomScoreAdjUpdate = 326 };
  enum { kComm = 1, kScore, kPid };
  add(kOomScoreAdjUpdate, fields().text(kComm, process.name).number(kScore, score).number(kPid, process.pid));
}

void KernelEvents::low_memory_kill(const Task& victim) {
  enum { kLowMemoryKill = 35 };
  enum { kComm = 1, kPid };
  add(kLowMemoryKill, fields().text(kComm, victim.name).number(kPid, victim.pid));
}

void KernelEvents::lost_events() { log_.add(cpu_, {FtraceEntry::Kind::kLoss, time_}); }

}  // namespace frameowl::perfetto::writer
