#pragma once

#include <string>
#include <vector>

#include "devices/ios/services/instruments.h"

// Taps: services that are configured, started, and then push until closed. Besides samples, their
// events include objects with a "DTTapMessagePlist": the start, heartbeats and notices.
namespace frameowl::devices::ios {

struct SysmonOptions {
  // Names that this phone does not know are left out. Empty asks for all that it knows.
  std::vector<std::string> process_attributes;
  Nanos period = kSecond;
};

// CPU, memory, disk and network, of every process and of the phone. A sample is an array of rows.
// The event "setConfig:" comes before them, and gives the order of their values. A process whose values
// are all as in the sample before is left out.
Channel start_sysmon(Instruments& instruments, const SysmonOptions& options = {});

// Returns once the phone has pushed something. Throws if that says that it has failed.
void start_tap(Channel& channel, const RawValue& config);

// Throws if the event is a tap's notice that it has failed.
void require_tap_running(const RawEvent& event);

}  // namespace frameowl::devices::ios
