#pragma once

#include <cstdint>
#include <string_view>

#include "sim/perfetto_writer/ftrace_log.h"

namespace frameowl::perfetto::writer {

enum class Context { kThread = 0, kHardInterrupt = 0x08, kSoftInterrupt = 0x10 };
enum class BinderLeg { kCall, kOneWayCall, kReply };
enum class FenceStep { kInit = 414, kEmit, kSignaled, kWaitStart, kWaitEnd };

struct Fence {
  std::string timeline;
  std::int64_t context = 1;
  std::int64_t seqno = 1;
};

// What the kernel can record at one time, on one CPU, while one thread runs. Use it within the
// statement that made it: it refers to that thread.
class KernelEvents {
 public:
  KernelEvents(FtraceLog& log, Nanos time, std::uint32_t cpu, const Task& running)
      : log_(log), time_(time), cpu_(cpu), running_(running) {}

  void switch_to(const Task& next, Leaves state = Leaves::kSleeping);
  void wake(const Task& woken, std::uint32_t target_cpu = 0, Context context = Context::kThread);
  // sched_wakeup, which older configs ask for instead of sched_waking.
  void wakeup(const Task& woken, std::uint32_t target_cpu = 0);
  void blocked_reason(const Task& blocked, std::string_view function, bool io_wait);
  // A thread of the running process or, if `created` is a main thread, a new process.
  void new_task(const Task& created);
  void rename(std::string_view name);
  void free_task(const Task& freed);

  // atrace.
  void print(std::string_view text);
  void begin(std::string_view name);
  void end();
  void instant(std::string_view name);
  void counter(std::string_view name, std::int64_t value);
  void async_begin(std::string_view name, std::int64_t cookie);
  void async_end(std::string_view name, std::int64_t cookie);
  void track_begin(std::string_view track, std::string_view name, std::int64_t cookie);
  void track_end(std::string_view track, std::int64_t cookie);
  void track_instant(std::string_view track, std::string_view name);

  void binder_send(std::int32_t transaction, const Task& to, BinderLeg leg = BinderLeg::kCall);
  void binder_receive(std::int32_t transaction);

  void cpu_frequency(std::uint32_t cpu, std::int64_t khz);
  void cpu_limits(std::uint32_t cpu, std::int64_t min_khz, std::int64_t max_khz);
  // A state of -1 leaves idle.
  void cpu_idle(std::uint32_t cpu, std::int32_t state);
  void gpu_frequency(std::uint32_t gpu, std::int64_t khz);
  // A pid of 0 is the whole device.
  void gpu_memory(std::int32_t pid, std::int64_t bytes);
  void temperature(std::string_view zone, std::int64_t millicelsius);
  void cooling(std::string_view device, std::int64_t step);
  void fence(FenceStep step, const Fence& fence);

  void reclaim_begin();
  void reclaim_end();
  // `member` as the kernel numbers it: 1 is anonymous memory.
  void rss(int member, std::int64_t bytes, std::int64_t address_space, bool is_own, bool throttled = false);
  void oom_score(const Task& process, std::int64_t score);
  void low_memory_kill(const Task& victim);

  // The kernel overwrote what this CPU recorded between its last event and now.
  void lost_events();

 private:
  Message fields() const { return Message(log_.encoding()); }
  Message wake_fields(const Task& woken, std::uint32_t target_cpu) const;
  FtraceEntry entry(std::uint32_t field, const Message& payload) const;
  void add(std::uint32_t field, const Message& payload) { log_.add(cpu_, entry(field, payload)); }

  FtraceLog& log_;
  Nanos time_;
  std::uint32_t cpu_;
  const Task& running_;
};

}  // namespace frameowl::perfetto::writer
