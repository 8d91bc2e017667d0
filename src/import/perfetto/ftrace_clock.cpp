#include "import/perfetto/ftrace_clock.h"

namespace frameowl::perfetto {

Nanos FtraceClock::to_boot_time(Nanos time) const {
  auto reading = boot_times_.upper_bound(time);
  if (reading != boot_times_.begin()) --reading;
  return std::clamp<Nanos>(time - reading->first + reading->second, 0, kMaxTime);
}

void FtraceClock::convert(EventBatch& batch) const {
  if (!boot_times_.empty()) batch.convert_times([this](Nanos time) { return to_boot_time(time); });
}

void FtraceClock::convert(BundleInfo& bundle) const {
  if (boot_times_.empty()) return;
  if (bundle.has_events())
    bundle.events = {to_boot_time(bundle.events.start), to_boot_time(bundle.events.end)};
  if (bundle.complete_from > 0) bundle.complete_from = to_boot_time(*bundle.complete_from);
  for (BlockedReason& reason : bundle.blocked_reasons) reason.time = to_boot_time(reason.time);
  for (MemoryReport& report : bundle.memory_reports) report.time = to_boot_time(report.time);
}

}  // namespace frameowl::perfetto
