#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <sstream>

#include "sim/android/dumps/dumps.h"
#include "sim/app/screenshot.h"

namespace frameowl::sim::android {
namespace {

constexpr int kChildPidOffset = 10'000;
constexpr int kShellUid = 2000;

struct Row {
  int pid = 0;
  int uid = 0;
  std::string name;
  std::string command;
};

std::vector<Row> process_table(Phone& phone) {
  std::vector<Row> rows = {{1, 0, "init"},
                           {612, 1000, "surfaceflinger"},
                           {720, 9999, "traced"},
                           {721, 9999, "traced_probes"},
                           {860, 1000, "system_server"},
                           {940, 10'101, "com.android.launcher3"},
                           {970, 10'235, fmt::format("{}.other", kAppId)}};
  for (const AppProcess& process : app_processes(phone.app().at(phone.now()))) {
    rows.push_back({process.pid, phone.app_uid(), process.name});
  }
  for (const auto& job : phone.jobs()) {
    if (job->words.empty()) continue;
    rows.push_back({job->pid, kShellUid, job->words[0], fmt::format("{}", fmt::join(job->words, " "))});
  }
  return rows;
}

std::string cell(const Row& row, const std::string& column) {
  if (column == "PID") return fmt::format("{:5} ", row.pid);
  if (column == "UID") return fmt::format("{:5} ", row.uid);
  return (column == "NAME" || row.command.empty() ? row.name : row.command) + " ";
}

int ps(Call& call) {
  const auto option = std::find(call.words.begin(), call.words.end() - 1, "-o");
  std::istringstream list(option == call.words.end() - 1 ? "UID,PID,NAME" : option[1]);
  std::vector<std::string> columns;
  for (std::string column; std::getline(list, column, ',');) {
    if (column != "PID" && column != "UID" && column != "NAME" && column != "ARGS")
      return call.fail("bad -o '" + column + "'");
    columns.push_back(column);
  }
  std::string text = fmt::format("{:>5}\n", fmt::join(columns, " "));
  for (const Row& row : process_table(call.phone)) {
    for (const std::string& column : columns) text += cell(row, column);
    text.back() = '\n';
  }
  call.out(text);
  return 0;
}

int pidof(Call& call) {
  std::vector<int> pids;
  for (const Row& row : process_table(call.phone)) {
    if (std::find(call.words.begin() + 1, call.words.end(), row.name) != call.words.end())
      pids.push_back(row.pid);
  }
  if (!pids.empty()) call.out(fmt::format("{}\n", fmt::join(pids, " ")));
  return pids.empty() ? 1 : 0;
}

std::string log_line(Nanos time, std::string_view tag, const std::string& fields) {
  const Nanos ms = (kBoottimeAtStart + time) / kMillisecond;
  return fmt::format("01-01 {:02}:{:02}:{:02}.{:03}   860  1383 I {:<8}: [{}]\n", ms / 3'600'000 % 24,
                     ms / 60'000 % 60, ms / 1000 % 60, ms % 1000, tag, fields);
}

std::string crash_line(Nanos time, int pid) {
  return log_line(
      time, "am_crash",
      fmt::format("{},0,{},550026820,java.lang.IllegalStateException,The owl fell,MainActivity.java,42", pid,
                  kAppId));
}

// What the phase's beginning wrote.
std::string logged(const Phone& phone, const Phase& before, const Phase& phase) {
  if (phase.conditions.state == "not-responding" && before.conditions.state != "not-responding") {
    return log_line(phase.start, "am_anr",
                    fmt::format("0,{},{},550026820,Input dispatching timed out", phase.pid, kAppId));
  }
  if (phase.state == AppState::kForeground && !before.app_alive()) {
    const std::string activity = fmt::format("0,{},{}/.MainActivity,{}", phase.pid, kAppId, kLaunchMs);
    return log_line(phase.start,
                    phone.version() >= 11 ? "wm_activity_launch_time" : "am_activity_launch_time",
                    phone.version() >= 10 ? activity : fmt::format("{},{}", activity, kLaunchMs));
  }
  if (phase.state != AppState::kCrashed || !before.app_alive()) return {};
  if (phase.conditions.state != "low-memory") return crash_line(phase.start, phase.pid);
  return phone.version() < 11 ? ""
                              : log_line(phase.start, "killinfo",
                                         fmt::format("{},{},0,0,184320,3", phase.pid, phone.app_uid()));
}

// With times of day and uids. The app writes a line after each stall, and another app one every second.
int main_log(Call& call, Nanos unix_time_at_start) {
  const auto option = std::find(call.words.begin(), call.words.end() - 1, "-T");
  const double since = option == call.words.end() - 1 ? 0 : std::stod(option[1]);
  const Nanos now = call.phone.now();
  const Nanos from = std::max<Nanos>(0, std::llround(since * 1e6) * kMicrosecond - unix_time_at_start);
  std::multimap<Nanos, std::string> lines;
  const std::vector<Nanos> frames =
      call.phone.app().frames({std::max<Nanos>(0, from - 10 * kSecond), now + 1});
  for (std::size_t i = 1; i < frames.size(); ++i) {
    if (frames[i] < from || frames[i] - frames[i - 1] < 50 * kMillisecond) continue;
    lines.emplace(frames[i], fmt::format("{0:5} {1:5} {1:5} W Owl     : Waited {2:.0f} ms for <b>data</b>",
                                         call.phone.app_uid(), call.phone.app().at(frames[i]).pid,
                                         to_ms(frames[i] - frames[i - 1])));
  }
  for (Nanos time = (from + kSecond - 1) / kSecond * kSecond; time <= now; time += kSecond)
    lines.emplace(time, "10101   940   940 I Launcher: Owl Nest is near");
  call.out("--------- beginning of main\n");
  for (const auto& [time, rest] : lines) {
    const Nanos micros = (unix_time_at_start + time) / kMicrosecond;
    call.out(fmt::format("{:19}.{:06} {}\n", micros / 1'000'000, micros % 1'000'000, rest));
  }
  return 0;
}

// The events buffer, as `-d` prints it. It begins with a crash from before the phone's time 0.
int logcat(Call& call) {
  if (std::ranges::count(call.words, "events") == 0) return main_log(call, call.phone.unix_time_at_start());
  std::string text;
  for (Phase phase = call.phone.app().at(call.phone.now()); phase.start > 0;) {
    const Phase before = call.phone.app().at(phase.start - 1);
    text.insert(0, logged(call.phone, before, phase));
    phase = before;
  }
  call.out("--------- beginning of events\n" + crash_line(-60 * kSecond, 990) + text);
  return 0;
}

int screencap(Call& call) {
  if (call.words.size() != 2 || call.words[1] != "-p") return call.fail("the simulated phone takes only -p");
  call.out(screenshot_png(call.phone.now()));
  return 0;
}

}  // namespace

std::vector<AppProcess> app_processes(const Phase& phase) {
  if (!phase.app_alive()) return {};
  return {{phase.pid, std::string(kAppId), 1 - kChildCpuShare, 1 - kChildMemoryShare},
          {phase.pid + kChildPidOffset, fmt::format("{}:sync", kAppId), kChildCpuShare, kChildMemoryShare}};
}

void install_process_tools(Phone& phone) {
  phone.add_program("ps", ps);
  phone.add_program("pidof", pidof);
  phone.add_program("logcat", logcat);
  phone.add_program("screencap", screencap);
}

}  // namespace frameowl::sim::android
