#include "devices/android/live/target.h"

#include "import/dumpsys/text.h"

namespace frameowl::devices::android {

Reply keeping_lines(Reply reply, const std::function<bool(std::string_view)>& keep) {
  std::string kept;
  for (const std::string_view line : dumpsys::trimmed_lines(reply.output.out)) {
    if (keep(line)) kept.append(line).append("\n");
  }
  reply.output.out = std::move(kept);
  return reply;
}

bool Target::wants(std::initializer_list<std::string_view> prefixes) const {
  for (const std::string_view id : options_.metrics) {
    for (const std::string_view prefix : prefixes) {
      if (id.substr(id.find('.') + 1).starts_with(prefix)) return true;
    }
  }
  return false;
}

bool Target::wants_meminfo() const {
  return wants({"app.memory.pss", "app.memory.swap_pss", "app.memory.process_pss", "app.memory.private",
                "app.memory.java_heap", "app.memory.native_heap", "app.memory.code", "app.memory.stack",
                "app.memory.graphics", "app.memory.dump_time"});
}

void Target::set_standing(std::string standing) {
  const std::scoped_lock lock(mutex_);
  if (standing != standing_) note_change();
  standing_ = std::move(standing);
}

bool Target::has_standing() const {
  const std::scoped_lock lock(mutex_);
  return !standing_.empty();
}

std::vector<dumpsys::AppProcess> Target::processes() const {
  const std::scoped_lock lock(mutex_);
  return processes_;
}

void Target::set_processes(std::vector<dumpsys::AppProcess> processes) {
  const std::scoped_lock lock(mutex_);
  processes_ = std::move(processes);
}

Reply Target::ask(Shell& shell, std::string command) const {
  Reply reply{.command = std::move(command), .asked = now()};
  reply.output = shell.run(reply.command);
  reply.read = now();
  return reply;
}

void Target::send(std::string_view source, const Reply& reply, RawValue more) {
  more.add("asked", reply.asked);
  more.add("text", reply.output.out);
  more.add("error", reply.output.err);
  // Stamped under the lock, so that the events of all threads are in order of time.
  const std::scoped_lock lock(mutex_);
  sink_.event({.source = std::string(source),
               .selector = reply.command,
               .sequence = ++sequences_[source],
               .arrival = now(),
               .value = std::move(more)});
}

}  // namespace frameowl::devices::android
