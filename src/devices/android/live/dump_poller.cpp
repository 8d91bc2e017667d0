#include "devices/android/live/dump_poller.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "import/dumpsys/network.h"
#include "model/live/android_events.h"

namespace frameowl::devices::android {
namespace {

namespace events = android_events;

constexpr Nanos kNever = kMaxTime;
constexpr Nanos kWhileNotRunning = kSecond;
// A run of changes, as at a launch, does not make the costly dumps frequent.
constexpr Nanos kAfterChange = 200 * kMillisecond;
constexpr int kLastSdkWithQtaguid = 28;
constexpr int kFirstSdkWithGpuMemory = 31;

}  // namespace

Reply ask_events(const Target& target, Shell& shell, EventLog& log) {
  return keeping_lines(target.ask(shell, EventLog::kCommand),
                       [&](std::string_view line) { return log.is_news(line, target.package()); });
}

Reply ask_processes(const Target& target, Shell& shell) {
  return keeping_lines(target.ask(shell, "ps -A -o PID,UID,NAME"), [&](std::string_view line) {
    return line.starts_with("PID") || !dumpsys::parse_app_processes(line, target.package()).empty();
  });
}

Reply ask_activity(const Target& target, Shell& shell) {
  return keeping_lines(
      target.ask(shell, "dumpsys activity activities | grep -E 'ResumedActivity|ACTIVITY MANAGER'"),
      [&](std::string_view line) {
        return line.starts_with("ACTIVITY MANAGER") || dumpsys::is_resumed(line, target.package().name);
      });
}

Reply ask_traffic(const Target& target, Shell& shell, int sdk) {
  Reply reply = target.ask(shell, sdk <= kLastSdkWithQtaguid ? "cat /proc/uptime /proc/net/xt_qtaguid/stats"
                                                             : "cat /proc/uptime; dumpsys netstats");
  std::string_view text = reply.output.out;
  const std::string uptime(take_line(text));
  reply.output.out = uptime + "\n" + dumpsys::uid_traffic_lines(text, target.package().uid);
  return reply;
}

DumpPoller::DumpPoller(Target& target, EventLog& log, Phone phone, int sdk)
    : target_(target), log_(log), phone_(std::move(phone)), sdk_(sdk) {
  const auto add = [&](Nanos (DumpPoller::*run)(Shell&), bool follows_app = false) {
    jobs_.push_back({[this, run](Shell& shell) { return (this->*run)(shell); }, follows_app});
  };
  add(&DumpPoller::read_log, true);
  add(&DumpPoller::find_processes, true);
  add(&DumpPoller::read_activity, true);
  if (target.wants({"device.battery.", "frame.energy"})) add_plain(events::kBattery, "dumpsys battery");
  if (target.wants({"device.thermal."})) add_plain(events::kThermal, "dumpsys thermalservice");
  if (target.wants({"app.gpu.memory"})) add(&DumpPoller::read_gpu_memory);
  if (target.wants({"app.network."})) add(&DumpPoller::read_traffic);
  if (target.wants({"app.memory.pss", "app.memory.swap_pss", "app.memory.process_pss", "app.memory.private",
                    "app.memory.java_heap", "app.memory.native_heap", "app.memory.code", "app.memory.stack",
                    "app.memory.graphics", "app.memory.dump_time"})) {
    add(&DumpPoller::read_memory);
  }
  if (target.options().screenshot_period > 0) jobs_.push_back({[this](Shell&) { return take_screenshot(); }});
}

bool DumpPoller::poll(Shell& shell) {
  const Nanos now = target_.now();
  const bool changed = target_.take_change();
  for (Job& job : jobs_) {
    if (changed && job.follows_app) job.due = std::min(job.due, now + kAfterChange);
  }
  Job& job =
      *std::min_element(jobs_.begin(), jobs_.end(), [](const Job& a, const Job& b) { return a.due < b.due; });
  if (job.due > now) return false;
  // So that one which throws does not keep the others from running.
  job.due = now + events::kDumpPeriod;
  job.due = now + job.run(shell);
  return true;
}

void DumpPoller::add_plain(std::string_view source, const std::string& command) {
  jobs_.push_back({[this, source, command](Shell& shell) {
    const Reply reply = target_.ask(shell, command);
    target_.send(source, reply);
    return contains(reply.output.err, "Can't find service") ? kNever : events::kDumpPeriod;
  }});
}

Nanos DumpPoller::find_processes(Shell& shell) {
  const Reply reply = ask_processes(target_, shell);
  target_.send(events::kProcesses, reply);
  const auto processes = dumpsys::parse_app_processes(reply.output.out, target_.package());
  if (processes != target_.processes()) target_.note_change();
  target_.set_processes(processes);
  const auto is_main = [&](const dumpsys::AppProcess& process) {
    return process.name == target_.package().name;
  };
  return std::any_of(processes.begin(), processes.end(), is_main) ? events::kDumpPeriod : kWhileNotRunning;
}

Nanos DumpPoller::read_activity(Shell& shell) {
  target_.send(events::kActivity, ask_activity(target_, shell));
  return events::kDumpPeriod;
}

Nanos DumpPoller::read_log(Shell& shell) {
  const Reply reply = ask_events(target_, shell, log_);
  if (!reply.output.out.empty()) target_.send(events::kLog, reply);
  return events::kDumpPeriod;
}

Nanos DumpPoller::read_memory(Shell& shell) {
  // Without --local, meminfo calls into the app and makes it collect its garbage.
  Reply reply{.command = "dumpsys meminfo --local", .asked = target_.now()};
  RawValue dumps = RawValue::array();
  for (const dumpsys::AppProcess& process : target_.processes()) {
    const Output output = shell.run(fmt::format("{} {}", reply.command, process.pid));
    dumps.push(RawValue::dictionary({{"name", process.name}, {"text", output.out}}));
    reply.output.err += output.err;
  }
  if (dumps.items().empty()) return kWhileNotRunning;
  target_.send(events::kMeminfo, reply, RawValue::dictionary({{"dumps", dumps}}));
  return events::meminfo_period(target_.now() - reply.asked);
}

Nanos DumpPoller::read_gpu_memory(Shell& shell) {
  target_.send(events::kGpuMemory,
               target_.ask(shell, "dumpsys gpu --gpumem | grep -E '^Memory snapshot|^Proc '"));
  return sdk_ >= kFirstSdkWithGpuMemory ? events::kDumpPeriod : kNever;
}

Nanos DumpPoller::read_traffic(Shell& shell) {
  const Reply reply = ask_traffic(target_, shell, sdk_);
  target_.send(events::kTraffic, reply);
  return dumpsys::parse_uid_traffic(reply.output.out, target_.package().uid) ? events::kDumpPeriod : kNever;
}

Nanos DumpPoller::take_screenshot() {
  const Nanos taken = target_.now();
  Output output = phone_.run("screencap -p");
  // A phone with two displays prints a warning first; a protected screen gives nothing.
  const std::size_t start = output.out.find("\x89PNG");
  if (start != std::string::npos && target_.sink().screenshot)
    target_.sink().screenshot(taken, output.out.substr(start));
  return target_.options().screenshot_period;
}

}  // namespace frameowl::devices::android
