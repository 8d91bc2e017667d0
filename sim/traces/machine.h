#pragma once

#include <array>
#include <deque>
#include <functional>
#include <map>

#include "sim/perfetto_writer/trace_writer.h"
#include "sim/traces/script.h"

namespace frameowl::sim {

enum class Cluster { kLittle, kBig };
// A thread preempts one of a lower priority if its cluster has no idle core.
enum class Priority { kBackground, kNormal, kUrgent, kRealTime };

struct SimThread {
  enum class State { kOutOfWork, kWaiting, kRunnable, kRunning };

  perfetto::writer::Task task;
  Cluster cluster = Cluster::kLittle;
  Priority priority = Priority::kNormal;
  State state = State::kOutOfWork;
  // Where it runs, or last ran.
  std::uint32_t cpu = 0;
  Script script;
  Nanos work_left = 0;
  Nanos working_since = 0;
  // Counts up when its timer becomes void.
  std::uint64_t epoch = 0;
};

// A phone's CPUs and scheduler. It runs threads' scripts and records what the kernel would, so that
// states, wakers and slices agree with each other whatever the scripts do.
class Machine {
 public:
  static constexpr std::uint32_t kCoresPerCluster = 4;
  static constexpr std::int64_t kLowestKhz = 200'000;
  static constexpr std::int64_t kLittleTopKhz = 1'800'000;
  static constexpr std::int64_t kBigTopKhz = 2'800'000;

  Machine(perfetto::writer::TraceWriter& trace, Nanos start);

  SimThread& add_thread(perfetto::writer::Task task, Cluster cluster, Priority priority = Priority::kNormal);
  Nanos now() const { return now_; }
  // `action` runs as an interrupt does.
  void after(Nanos delay, std::function<void()> action);
  // Until nothing is left to happen before `end`.
  void run(Nanos end = kMaxTime);

  // For steps and interrupts. A step's thread is the waker. Scripts that are passed are left empty.
  void post(SimThread& to, Script& job);
  void wake(SimThread& thread);
  void open(const Latch& latch);
  std::int64_t frequency(Cluster cluster) const { return khz_[static_cast<std::size_t>(cluster)]; }
  void set_frequency(Cluster cluster, std::int64_t khz);
  Nanos work_in(Nanos time, Cluster cluster) const;
  static std::uint32_t first_cpu(Cluster cluster) { return cluster == Cluster::kBig ? kCoresPerCluster : 0; }
  perfetto::writer::KernelEvents record_on(std::uint32_t cpu);

  // For steps only.
  SimThread& current() const { return *current_; }
  perfetto::writer::KernelEvents record() { return record_on(current_->cpu); }
  void compute(Nanos work) { current_->work_left = work; }
  void suspend(perfetto::writer::Leaves how);
  void do_next(Script& steps);
  std::int32_t new_transaction() { return ++transactions_; }

 private:
  // Thousandths of the speed at which work is counted.
  std::int64_t speed(Cluster cluster) const;
  void place(SimThread& thread);
  void switch_to(std::uint32_t cpu, SimThread* next, perfetto::writer::Leaves how);
  void pause_work(SimThread& thread);
  void resume_after(Nanos delay, SimThread& thread);
  void resume(SimThread& thread);

  perfetto::writer::TraceWriter& trace_;
  const perfetto::writer::Task idle_ = perfetto::writer::idle_task();
  Nanos now_;
  std::multimap<Nanos, std::function<void()>> timers_;
  std::deque<SimThread> threads_;
  std::vector<SimThread*> run_queue_;
  std::array<SimThread*, std::size_t{2} * kCoresPerCluster> on_cpu_ = {};
  std::array<std::int64_t, 2> khz_ = {};
  SimThread* current_ = nullptr;
  std::int32_t transactions_ = 0;
};

}  // namespace frameowl::sim
