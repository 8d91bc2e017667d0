#include "devices/ios/services/device_info.h"

#include "devices/ios/link/faults.h"

namespace frameowl::devices::ios {
namespace {

Process to_process(const RawValue& entry) {
  const std::optional<std::int64_t> pid = entry["pid"].integer();
  if (!pid) bad_data(say("a process without a pid"));
  return {*pid,
          entry["name"].text(),
          entry["realAppName"].text(),
          entry["bundleIdentifier"].text(),
          entry["foregroundRunning"].is_true(),
          entry["startDate"].unix_seconds()};
}

}  // namespace

ClockReading DeviceInfo::clock() {
  const Nanos sent = clock_();
  const RawValue reply = channel_.call("machTimeInfo");
  ClockReading reading{reply.at(0).integer().value_or(-1), {}, {sent, clock_()}};
  if (reading.ticks < 0 || !reading.timebase.read(reply)) bad_data(say("an impossible clock"));
  channel_.announce("machTimeInfo", RawValue::dictionary({{"sent", sent}, {"reply", reply}}));
  return reading;
}

std::vector<Process> DeviceInfo::processes() {
  const RawValue reply = channel_.call("runningProcesses");
  if (!reply.is_list()) bad_data(say("no list of processes"));
  std::vector<Process> processes;
  for (const RawValue& entry : reply.items()) processes.push_back(to_process(entry));
  return processes;
}

std::optional<Process> DeviceInfo::process(std::int64_t pid) {
  try {
    const RawValue entry = channel_.call("runningProcessWithPid:", {pid});
    if (entry["pid"].integer() == pid) return to_process(entry);
  } catch (const LinkError& error) {
    if (!error.is(kRefused)) throw;
  }
  return std::nullopt;
}

std::vector<std::string> DeviceInfo::names(const std::string& selector) {
  const RawValue reply = channel_.call(selector);
  if (!reply.is_list()) bad_data(say("no list of attributes"));
  std::vector<std::string> names;
  for (const RawValue& name : reply.items()) names.push_back(name.text());
  return names;
}

}  // namespace frameowl::devices::ios
