#include "devices/ios/services/kill_reports.h"

#include "devices/ios/services/app_files.h"

namespace frameowl::devices::ios {

std::optional<MemoryKill> find_memory_kill(Phone& phone, std::int64_t pid) {
  constexpr int kMostReports = 4;
  // A pid is used again, so an older report may be of another process.
  const double since = phone.unix_seconds() - 60;
  // It says "ping" once it has put the newest reports with the others.
  phone.open_service("com.apple.crashreportmover").stream().read(4, phone.options().wait_limit.deadline());
  AppFiles reports(phone.open_service("com.apple.crashreportcopymobile"), phone.options().wait_limit);
  // Their names hold their dates.
  const std::vector<std::string> names = reports.list("/");
  int left = kMostReports;
  for (auto name = names.rbegin(); name != names.rend() && left > 0; ++name) {
    if (!name->starts_with("JetsamEvent")) continue;
    --left;
    if (reports.info('/' + *name).changed_unix_seconds < since) continue;
    if (std::optional<MemoryKill> kill = memory_kill_in(reports.read('/' + *name, kMaxJetsamReport), pid))
      return kill;
  }
  return std::nullopt;
}

}  // namespace frameowl::devices::ios
