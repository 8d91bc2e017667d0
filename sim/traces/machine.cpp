#include "sim/traces/machine.h"

namespace frameowl::sim {
namespace {

using perfetto::writer::Context;
using perfetto::writer::CpuSpec;
using perfetto::writer::Leaves;
using State = SimThread::State;

// Recording takes time, so no two events share a timestamp.
constexpr Nanos kRecordingCost = 713;
constexpr Nanos kWakeLatency = 35 * kMicrosecond;
constexpr std::int64_t kFullSpeed = 1000;

}  // namespace

Machine::Machine(perfetto::writer::TraceWriter& trace, Nanos start) : trace_(trace), now_(start) {
  std::vector<CpuSpec> specs(kCoresPerCluster, {{kLowestKhz, kLittleTopKhz}, 329});
  specs.resize(on_cpu_.size(), {{kLowestKhz, kBigTopKhz}, 1024});
  trace.cpus(specs);
  // Only a switch tells a reader what a CPU runs.
  for (std::uint32_t cpu = 0; cpu < on_cpu_.size(); ++cpu) {
    const auto tid = static_cast<std::int32_t>(10 + cpu);
    const perfetto::writer::Task migration = {tid, tid, "migration/" + std::to_string(cpu)};
    record_on(cpu).switch_to(migration);
    trace.at(now_ += kRecordingCost, cpu, migration).switch_to(idle_);
  }
  set_frequency(Cluster::kLittle, kLittleTopKhz);
  set_frequency(Cluster::kBig, kBigTopKhz);
}

SimThread& Machine::add_thread(perfetto::writer::Task task, Cluster cluster, Priority priority) {
  const std::uint32_t cpu = first_cpu(cluster) + threads_.size() % kCoresPerCluster;
  return threads_.emplace_back(SimThread{std::move(task), cluster, priority, State::kOutOfWork, cpu});
}

void Machine::after(Nanos delay, std::function<void()> action) {
  timers_.emplace(now_ + delay, std::move(action));
}

void Machine::run(Nanos end) {
  while (!timers_.empty() && timers_.begin()->first < end) {
    const auto timer = timers_.extract(timers_.begin());
    now_ = std::max(now_, timer.key());
    timer.mapped()();
  }
}

perfetto::writer::KernelEvents Machine::record_on(std::uint32_t cpu) {
  return trace_.at(now_ += kRecordingCost, cpu, on_cpu_[cpu] != nullptr ? on_cpu_[cpu]->task : idle_);
}

void Machine::post(SimThread& to, Script& job) {
  to.script.append(job);
  if (to.state == State::kOutOfWork) wake(to);
}

void Machine::do_next(Script& steps) {
  steps.append(current_->script);
  current_->script.append(steps);
}

void Machine::open(const Latch& latch) {
  latch->open = true;
  if (latch->waiter != nullptr) wake(*std::exchange(latch->waiter, nullptr));
}

void Machine::wake(SimThread& thread) {
  if (current_ != nullptr) {
    record().wake(thread.task, thread.cpu);
  } else {
    record_on(thread.cpu).wake(thread.task, thread.cpu, Context::kHardInterrupt);
  }
  thread.state = State::kRunnable;
  run_queue_.push_back(&thread);
  after(kWakeLatency, [this, &thread] { place(thread); });
}

void Machine::place(SimThread& thread) {
  if (thread.state != State::kRunnable) return;
  const auto rank = [&](std::uint32_t cpu) {
    return on_cpu_[cpu] == nullptr ? -1 : static_cast<int>(on_cpu_[cpu]->priority);
  };
  std::uint32_t best = thread.cpu;
  for (std::uint32_t core = 0; core < kCoresPerCluster; ++core) {
    if (const std::uint32_t cpu = first_cpu(thread.cluster) + core; rank(cpu) < rank(best)) best = cpu;
  }
  if (rank(best) >= static_cast<int>(thread.priority)) return;
  if (SimThread* preempted = on_cpu_[best]) {
    pause_work(*preempted);
    preempted->state = State::kRunnable;
    run_queue_.push_back(preempted);
  }
  switch_to(best, &thread, Leaves::kPreempted);
}

void Machine::suspend(Leaves how) {
  current_->state = State::kWaiting;
  SimThread* next = nullptr;
  for (SimThread* ready : run_queue_) {
    if (ready->cluster != current_->cluster) continue;
    if (next == nullptr || ready->priority > next->priority) next = ready;
  }
  switch_to(current_->cpu, next, how);
}

void Machine::switch_to(std::uint32_t cpu, SimThread* next, Leaves how) {
  record_on(cpu).switch_to(next != nullptr ? next->task : idle_, how);
  on_cpu_[cpu] = next;
  if (next == nullptr) return;
  std::erase(run_queue_, next);
  next->state = State::kRunning;
  next->cpu = cpu;
  next->working_since = now_;
  resume_after(next->work_left * kFullSpeed / speed(next->cluster), *next);
}

std::int64_t Machine::speed(Cluster cluster) const {
  const std::int64_t by_clock = frequency(cluster) * kFullSpeed / kBigTopKhz;
  return cluster == Cluster::kBig ? by_clock : by_clock / 2;
}

Nanos Machine::work_in(Nanos time, Cluster cluster) const { return time * speed(cluster) / kFullSpeed; }

void Machine::pause_work(SimThread& thread) {
  const Nanos done = work_in(now_ - thread.working_since, thread.cluster);
  thread.work_left = std::max<Nanos>(0, thread.work_left - done);
  thread.working_since = now_;
  ++thread.epoch;
}

void Machine::resume_after(Nanos delay, SimThread& thread) {
  after(delay, [this, &thread, epoch = thread.epoch] {
    if (thread.epoch == epoch) resume(thread);
  });
}

void Machine::resume(SimThread& thread) {
  current_ = &thread;
  thread.work_left = 0;
  while (thread.state == State::kRunning && thread.work_left == 0) {
    if (thread.script.empty()) {
      suspend(Leaves::kSleeping);
      thread.state = State::kOutOfWork;
    } else {
      thread.script.take_first()(*this);
    }
  }
  if (thread.state == State::kRunning) {
    thread.working_since = now_;
    resume_after(thread.work_left * kFullSpeed / speed(thread.cluster), thread);
  }
  current_ = nullptr;
}

void Machine::set_frequency(Cluster cluster, std::int64_t khz) {
  std::vector<SimThread*> working;
  for (SimThread* thread : on_cpu_) {
    if (thread != nullptr && thread != current_ && thread->cluster == cluster) working.push_back(thread);
  }
  for (SimThread* thread : working) pause_work(*thread);
  khz_[static_cast<std::size_t>(cluster)] = khz;
  for (std::uint32_t core = 0; core < kCoresPerCluster; ++core) {
    record_on(first_cpu(cluster)).cpu_frequency(first_cpu(cluster) + core, khz);
  }
  for (SimThread* thread : working) resume_after(thread->work_left * kFullSpeed / speed(cluster), *thread);
}

}  // namespace frameowl::sim
