#include "analysis/result/time_use.h"

#include "catalog/entry.h"

namespace frameowl {

Message title_of(const StartupPhase& phase) {
  static const catalog::Table phases("startup-phases");
  return phases.at(phase.name).words("title");
}

std::string grouped_ms(Nanos time) {
  if (time < 10 * kMillisecond) return fmt::format("{:.1f}", to_ms(time));
  std::string digits = fmt::format("{:.0f}", to_ms(time));
  for (std::size_t at = digits.size(); at > 3; at -= 3) digits.insert(at - 3, ",");
  return digits;
}

std::vector<NamedValue> named_values(const TimeUse& use) {
  return {{"cpu_ms", use.cpu_ms},
          {"main_thread_cpu_ms", use.main_thread_cpu_ms},
          {"main_thread_sections_ms", use.main_thread_sections_ms},
          {"active_threads", use.active_threads},
          {"short_lived_threads", use.short_lived_threads},
          {"wakeups", use.wakeups},
          {"binder_calls", use.binder_calls},
          {"binder_ms", use.binder_ms},
          {"lock_waits", use.lock_waits},
          {"lock_wait_ms", use.lock_wait_ms},
          {"gc_runs", use.gc_runs},
          {"gc_ms", use.gc_ms},
          {"main_thread_io_ms", use.main_thread_io_ms},
          {"unreleased_bytes", use.unreleased_bytes}};
}

}  // namespace frameowl
