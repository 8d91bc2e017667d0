#include "devices/android/live/app_watch.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "devices/android/adb/quote.h"
#include "model/live/android_events.h"

namespace frameowl::devices::android {
namespace {

constexpr int kFirstSdkWithExitInfo = 30;
// Android writes the reason down a moment after the end.
constexpr int kExitTries = 4;
constexpr const char* kTimeOfDay = "date +%s.%N";

}  // namespace

AppWatch::AppWatch(Target& target, Shell& shell, int sdk) : target_(target), sdk_(sdk) {
  ask_events(shell);
  if (target_.options().log) log_from_ = dumpsys::parse_epoch(shell.run(kTimeOfDay).out).value_or(0);
}

Reply AppWatch::ask_events(Shell& shell) {
  return keeping_lines(target_.ask(shell, EventLog::kCommand),
                       [&](std::string_view line) { return events_.is_news(line, target_.package()); });
}

void AppWatch::send_events(Shell& shell) {
  const Reply reply = ask_events(shell);
  if (!reply.output.out.empty()) target_.send(android_events::kLog, reply);
}

bool AppWatch::send_exits(Shell& shell, bool all) {
  if (sdk_ < kFirstSdkWithExitInfo) return false;
  const std::vector<dumpsys::AppProcess> alive = target_.processes();
  // A child that the app forks bears its name too, and Android keeps no record of it.
  for (const dumpsys::AppProcess& process : alive) {
    if (process.name == target_.package().name) tries_left_.try_emplace(process.pid, kExitTries);
  }
  const auto is_due = [&](const auto& tried) {
    return tried.second > 0 &&
           (all || std::ranges::count(alive, tried.first, &dumpsys::AppProcess::pid) == 0);
  };
  if (std::ranges::none_of(tries_left_, is_due)) return false;
  Reply reply =
      target_.ask(shell, command_line({"dumpsys", "activity", "exit-info", target_.package().name}));
  for (auto& tried : tries_left_) tried.second -= is_due(tried) ? 1 : 0;
  std::string kept;
  for (const dumpsys::ProcessExit& exit : dumpsys::parse_process_exits(reply.output.out)) {
    const auto tried = tries_left_.find(exit.pid);
    if (tried == tries_left_.end() || tried->second < 0) continue;
    // An earlier process may have had the id of one that lives.
    if (shell.run(fmt::format("cat /proc/{}/cmdline", exit.pid)).out.starts_with(target_.package().name))
      continue;
    tried->second = -1;
    kept.insert(0, exit.text);
  }
  if (!kept.empty()) {
    // The events log tells more of a crash, so it comes first.
    send_events(shell);
    reply.output.out = std::move(kept);
    target_.send(android_events::kExits, reply);
  }
  return std::ranges::any_of(tries_left_, is_due);
}

void AppWatch::send_own_log(Shell& shell) {
  if (!target_.options().log) return;
  const Reply reply = keeping_lines(
      target_.ask(shell, fmt::format("logcat -d -b main,system,crash -v epoch -v usec -v uid -T {}.{:06}; {}",
                                     log_from_ / kSecond, log_from_ % kSecond / kMicrosecond, kTimeOfDay)),
      [&](std::string_view line) {
        const std::optional<dumpsys::LogEntry> entry = dumpsys::parse_log_entry(line);
        if (entry) log_from_ = std::max(log_from_, entry->time + kMicrosecond);
        if (entry) return entry->uid == target_.package().uid;
        const std::optional<Nanos> now = contains(line, " ") ? std::nullopt : dumpsys::parse_epoch(line);
        // The phone's clock has been set back.
        if (now && *now + kSecond < log_from_) log_from_ = *now;
        return now.has_value();
      });
  if (std::ranges::count(reply.output.out, '\n') > 1) target_.send(android_events::kAppLog, reply);
}

}  // namespace frameowl::devices::android
