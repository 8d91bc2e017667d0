#pragma once

#include <map>
#include <unordered_map>
#include <vector>

#include "devices/ios/codec/kdebug.h"
#include "devices/ios/codec/stackshot.h"

namespace frameowl::devices::ios {

// Whose each thread is, and what it is called: from the trace's header, its stackshot, and then its records.
class KernelTasks {
 public:
  void add(const std::vector<KdebugDecoder::ListedThread>& listed);
  void add(const Stackshot& shot);
  // Takes the records of which is_about_tasks() holds.
  void add(const kdebug::Record& record);
  static bool is_about_tasks(const kdebug::Record& record) { return record.id >> 17 == 0x0700 >> 1; }
  void mark_idle(std::uint64_t thread) { entry(thread).is_idle = true; }

  // -1 if it is not known.
  std::int64_t pid_of(std::uint64_t thread) const;
  const std::unordered_map<std::uint64_t, kdebug::KnownThread>& threads() const { return threads_; }
  const std::map<std::int64_t, std::string>& process_names() const { return process_names_; }

 private:
  kdebug::KnownThread& entry(std::uint64_t thread);
  void name_process(std::int64_t pid, std::string_view name);

  std::unordered_map<std::uint64_t, kdebug::KnownThread> threads_;
  std::map<std::int64_t, std::string> process_names_;
  // They are forgotten once there are many, since the last seconds' records still name them.
  std::vector<std::uint64_t> ended_;
  // By CPU: the process whose name the next record gives.
  std::map<std::uint32_t, std::int64_t> unnamed_;
};

}  // namespace frameowl::devices::ios
