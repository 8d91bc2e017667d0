#include "devices/android/live/dump_poller.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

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
constexpr Nanos kSettling = 2 * kSecond;
constexpr int kFirstSdkWithGpuWork = 33;
constexpr int kLastSdkWithQtaguid = 28;
constexpr int kFirstSdkWithGpuMemory = 31;

}  // namespace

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

std::optional<Nanos> send_meminfo(Target& target, Shell& shell, std::string_view source) {
  // Without --local, meminfo calls into the app and makes it collect its garbage.
  Reply reply{.command = "dumpsys meminfo --local", .asked = target.now()};
  RawValue dumps = RawValue::array();
  for (const dumpsys::AppProcess& process : target.processes()) {
    const Output output = shell.run(fmt::format("{} {}", reply.command, process.pid));
    dumps.push(RawValue::dictionary({{"name", process.name}, {"text", output.out}}));
    reply.output.err += output.err;
  }
  if (dumps.items().empty()) return std::nullopt;
  target.send(source, reply, RawValue::dictionary({{"dumps", dumps}}));
  return target.now() - reply.asked;
}

DumpPoller::DumpPoller(Target& target, AppWatch& watch, Phone phone, int sdk)
    : target_(target), watch_(watch), phone_(std::move(phone)), sdk_(sdk) {
  const auto add = [&](Nanos (DumpPoller::*run)(Shell&), bool follows_app = false) {
    jobs_.push_back({[this, run](Shell& shell) { return (this->*run)(shell); }, follows_app});
  };
  add(&DumpPoller::read_log, true);
  add(&DumpPoller::find_processes, true);
  add(&DumpPoller::read_activity, true);
  add(&DumpPoller::read_exits, true);
  if (target.wants({"device.battery.", "frame.energy"})) add_plain(events::kBattery, "dumpsys battery");
  if (target.wants({"device.thermal."})) add_plain(events::kThermal, "dumpsys thermalservice");
  if (target.wants({"app.gpu.memory"})) add(&DumpPoller::read_gpu_memory);
  if (target.wants({"app.network."})) add(&DumpPoller::read_traffic);
  if (target.wants({"app.gpu.time"})) add(&DumpPoller::read_gpu_work);
  if (target.wants_meminfo()) add(&DumpPoller::read_memory);
  if (target.options().log) add(&DumpPoller::read_own_log);
  if (target.options().screenshot_period > 0) jobs_.push_back({[this](Shell&) { return take_screenshot(); }});
}

bool DumpPoller::poll(Shell& shell) {
  const Nanos now = target_.now();
  const bool changed = target_.take_change();
  if (changed) last_change_ = now;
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

// It holds the window manager's lock, so it is asked only when something has changed, and once more when that
// has settled.
Nanos DumpPoller::read_activity(Shell& shell) {
  const Reply reply = ask_activity(target_, shell);
  target_.send(events::kActivity, reply);
  if (target_.now() - last_change_ < kSettling) return kSettling;
  const bool is_followed = target_.has_standing() || target_.processes().empty();
  return is_followed && !reply.output.out.empty() ? kNever : events::kDumpPeriod;
}

Nanos DumpPoller::read_log(Shell& shell) {
  watch_.send_events(shell);
  return events::kDumpPeriod;
}

Nanos DumpPoller::read_exits(Shell& shell) {
  return watch_.send_exits(shell) ? kSecond : events::kDumpPeriod;
}

Nanos DumpPoller::read_own_log(Shell& shell) {
  watch_.send_own_log(shell);
  return kSecond;
}

Nanos DumpPoller::read_memory(Shell& shell) {
  const std::optional<Nanos> cost = send_meminfo(target_, shell, events::kMeminfo);
  return cost ? events::meminfo_period(*cost) : kWhileNotRunning;
}

Nanos DumpPoller::read_gpu_work(Shell& shell) {
  // Before, that option is ignored, and the service dumps something else.
  const bool is_offered = sdk_ >= kFirstSdkWithGpuWork;
  Reply reply =
      target_.ask(shell, is_offered ? "cat /proc/uptime; dumpsys gpu --gpuwork" : "cat /proc/uptime");
  const std::int64_t uid = target_.package().uid;
  const bool has_rows = dumpsys::parse_gpu_work(reply.output.out, uid).has_value();
  bool is_first = true;
  reply = keeping_lines(std::move(reply), [&](std::string_view line) {
    return std::exchange(is_first, false) || dumpsys::parse_gpu_work(line, uid) > 0;
  });
  if (has_rows) reply.output.out += "0 0 0 0\n";
  target_.send(events::kGpuWork, reply);
  return is_offered ? events::kDumpPeriod : kNever;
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
