#pragma once

#include <optional>
#include <string>
#include <vector>

#include "devices/ios/services/instruments.h"
#include "model/live/kernel_record.h"

namespace frameowl::devices::ios {

// The phone's clock read `ticks` at some moment within `host`.
struct ClockReading {
  std::int64_t ticks = 0;
  kdebug::Timebase timebase;
  Interval host;
};

struct Process {
  std::int64_t pid = 0;
  std::string name;
  std::string executable;
  // Older systems do not tell.
  std::string bundle_id;
  bool foreground = false;
  std::optional<double> start_unix_seconds;
};

class DeviceInfo {
 public:
  explicit DeviceInfo(Instruments& instruments)
      : channel_(instruments, kDeviceInfo), clock_(instruments.options().clock) {}

  // Also queues an event "machTimeInfo": {sent (the host's time), reply}.
  ClockReading clock();
  std::vector<Process> processes();
  // Costs the phone far less. Empty if there is no such process, or the phone does not know the question.
  std::optional<Process> process(std::int64_t pid);
  RawValue hardware() { return channel_.call("hardwareInformation"); }
  // The names that the system monitor knows on this phone.
  std::vector<std::string> process_attributes() { return names("sysmonProcessAttributes"); }
  std::vector<std::string> system_attributes() { return names("sysmonSystemAttributes"); }
  void close() { channel_.close(); }

 private:
  std::vector<std::string> names(const std::string& selector);

  Channel channel_;
  Clock clock_;
};

}  // namespace frameowl::devices::ios
