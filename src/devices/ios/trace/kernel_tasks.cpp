#include "devices/ios/trace/kernel_tasks.h"

#include "devices/wire/bytes.h"

namespace frameowl::devices::ios {
namespace {

constexpr std::uint32_t kNewThread = 0x07000004;
constexpr std::uint32_t kExec = 0x07000008;
constexpr std::uint32_t kThreadEnded = 0x0700000C;
constexpr std::uint32_t kNameOfNewThreadsProcess = 0x07010004;
constexpr std::uint32_t kNameOfProgram = 0x07010008;
constexpr std::uint32_t kNameOfThread = 0x07010010;

constexpr std::size_t kMostEndedThreads = 2048;
// No phone has as many at once.
constexpr std::size_t kMostTasks = 1 << 16;
constexpr std::size_t kLongestThreadName = 64;

std::string text_of_arguments(const kdebug::Record& record) {
  std::string bytes;
  for (const std::uint64_t argument : record.arguments) append_le(bytes, argument, 8);
  return std::string(up_to_nul(bytes));
}

}  // namespace

kdebug::KnownThread& KernelTasks::entry(std::uint64_t thread) {
  if (threads_.size() == kMostTasks && !threads_.contains(thread)) threads_.erase(threads_.begin());
  return threads_[thread];
}

void KernelTasks::name_process(std::int64_t pid, std::string_view name) {
  if (process_names_.size() == kMostTasks) process_names_.erase(process_names_.begin());
  // The header cuts a name shorter than the stackshot does.
  if (std::string& known = process_names_[pid]; !known.starts_with(name)) known = name;
}

void KernelTasks::add(const std::vector<KdebugDecoder::ListedThread>& listed) {
  for (const KdebugDecoder::ListedThread& thread : listed) {
    if (thread.id == 0) continue;
    // The table's own number for the kernel is 1, as for launchd.
    const std::int64_t pid = thread.process_name == "kernel_task" ? 0 : thread.pid;
    entry(thread.id).pid = pid;
    name_process(pid, thread.process_name);
  }
}

void KernelTasks::add(const Stackshot& shot) {
  for (const Stackshot::Task& task : shot.tasks) {
    name_process(task.pid, task.name);
    for (const Stackshot::Thread& thread : task.threads) {
      kdebug::KnownThread& known = entry(thread.id);
      known = {task.pid, thread.name, thread.is_main, known.is_idle};
    }
  }
}

void KernelTasks::add(const kdebug::Record& record) {
  const std::uint32_t cpu = record.cpu & 0xFF;
  switch (record.event()) {
    case kNewThread:
      entry(record.arguments[0]) = {unnamed_[cpu] = static_cast<std::int32_t>(record.arguments[1])};
      return;
    case kExec: unnamed_[cpu] = static_cast<std::int32_t>(record.arguments[0]); return;
    case kNameOfNewThreadsProcess:
    case kNameOfProgram:
      if (const auto waiting = unnamed_.extract(cpu))
        name_process(waiting.mapped(), text_of_arguments(record));
      return;
    case kNameOfThread: {
      // A long one takes several records.
      std::string& name = entry(record.thread).name;
      if (record.begins()) name.clear();
      if (name.size() < kLongestThreadName) name += text_of_arguments(record);
      return;
    }
    case kThreadEnded:
      ended_.push_back(record.arguments[0]);
      if (ended_.size() < kMostEndedThreads) return;
      for (std::size_t i = 0; i < kMostEndedThreads / 2; ++i) threads_.erase(ended_[i]);
      ended_.erase(ended_.begin(), ended_.begin() + kMostEndedThreads / 2);
      return;
    default: return;
  }
}

std::int64_t KernelTasks::pid_of(std::uint64_t thread) const {
  const auto found = threads_.find(thread);
  return found == threads_.end() ? -1 : found->second.pid;
}

}  // namespace frameowl::devices::ios
