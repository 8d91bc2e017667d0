#include "devices/ios/services/taps.h"

#include <algorithm>

#include "base/text.h"
#include "devices/ios/link/faults.h"
#include "devices/ios/services/device_info.h"

namespace frameowl::devices::ios {
namespace {

// One unknown name would fail the whole tap.
RawValue known_among(const std::vector<std::string>& wanted, const std::vector<std::string>& known) {
  RawValue names = RawValue::array();
  for (const std::string& name : known) {
    if (wanted.empty() || name == "pid" || std::find(wanted.begin(), wanted.end(), name) != wanted.end()) {
      names.push(name);
    }
  }
  return names;
}

}  // namespace

Channel start_sysmon(Instruments& instruments, const SysmonOptions& options) {
  DeviceInfo info(instruments);
  // System values may come in the phone's own order, so all of them are asked for, in that order.
  // Samples wait on the phone for a timer of their own, which has the period "ur".
  const RawValue config =
      RawValue::dictionary({{"ur", options.period / 5 / kMillisecond},
                            {"bm", 0},
                            {"cpuUsage", true},
                            {"sampleInterval", options.period},
                            {"procAttrs", known_among(options.process_attributes, info.process_attributes())},
                            {"sysAttrs", known_among({}, info.system_attributes())}});
  info.close();
  Channel channel(instruments, kSysmon);
  start_tap(channel, config);
  return channel;
}

void start_tap(Channel& channel, const RawValue& config) {
  channel.call("setConfig:", {config});
  channel.announce("setConfig:", config);
  channel.before_closing("stop");
  channel.call("start");
  for (const RawEvent& event : channel.await_push()) require_tap_running(event);
}

void require_tap_running(const RawEvent& event) {
  const RawValue& message = event.value["DTTapMessagePlist"];
  const std::string& notice = message["notice"].text();
  if (message["status"].integer().value_or(0) == 0 || notice.empty() || notice == "Time Mapping") return;
  if (event.source == kKernelTrace.source) {
    if (contains(notice, "could not lock kperf") || contains(lower_case(notice), "in use") ||
        contains(lower_case(notice), "busy"))
      throw LinkError(kTraceBusy, say("another tool is using the phone's kernel trace ({})", notice));
    throw LinkError(kTraceRefused, say("the phone refused the kernel trace ({})", notice));
  }
  throw LinkError(kRefused, say("the phone stopped {} ({})", event.source, notice));
}

}  // namespace frameowl::devices::ios
