#include "devices/ios/live/kill_watch.h"

#include "devices/ios/services/kill_reports.h"

namespace frameowl::devices::ios {

void KillWatch::hear(const RawEvent& exit) {
  constexpr int kSigkill = 9;
  if (exit.value.at(2).integer() != kSigkill) return;
  pid_ = exit.value.at(0).integer().value_or(0);
  looks_left_ = 4;
  due_ = exit.arrival + kSecond;
}

std::optional<RawValue> KillWatch::look(const Attachment& phone, LinkOptions link, Nanos now,
                                        bool is_last_chance) {
  if (looks_left_ == 0 || (now < due_ && !is_last_chance)) return std::nullopt;
  --looks_left_;
  due_ = now + 2 * kSecond;
  // The recording's own waits have been cancelled by then.
  if (is_last_chance) link.wait_limit.cancellation = nullptr;
  RawValue report = RawValue::dictionary({{"pid", pid_}});
  try {
    Phone apart(phone, std::move(link));
    if (const std::optional<MemoryKill> kill = find_memory_kill(apart, pid_)) {
      report.add("reason", kill->reason);
      if (kill->bytes) report.add("bytes", *kill->bytes);
      looks_left_ = 0;
    }
  } catch (const LinkError& error) {
    looks_left_ = error.is(kCancelled) ? 1 : 0;
  }
  return looks_left_ == 0 ? std::optional(report) : std::nullopt;
}

}  // namespace frameowl::devices::ios
