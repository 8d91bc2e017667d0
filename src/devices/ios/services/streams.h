#pragma once

#include <cstdint>

#include "devices/ios/services/instruments.h"

// Services that push events from their start until their channel is closed.
namespace frameowl::devices::ios {

// A sample is a dictionary of the GPU driver's gauges and Core Animation's FPS.
// The phone counts the period in whole tenths of a second. A `binding` is announced before the first sample.
Channel start_graphics(Instruments& instruments, Nanos period = kSecond, const RawValue& binding = {});

// The event "requestDeviceGPUInfo" describes the GPU. Pushes are arrays led by a kind: 0 the schema,
// 1 rows; or an NSError. Closing adds "stopCollectingCounters" and "flushRemainingData", the last rows.
Channel start_gpu_counters(Instruments& instruments, std::int64_t profile = 3);

// Pushes are [kind, fields]: 0 an interface, 1 a connection, 2 its traffic.
Channel start_connections(Instruments& instruments);

// Events "applicationStateNotification:" and "memoryLevelNotification:".
Channel start_app_states(Instruments& instruments);

// One of Xcode's gauges for one process, which must be polled: kEnergyGauge, which also has the thermal
// state, or kNetworkGauge.
class Gauge {
 public:
  Gauge(Instruments& instruments, const Service& service, std::int64_t pid);

  // Queues an event whose value is {pid: {key: number}}.
  void poll() { channel_.sample("sampleAttributes:forPIDs:", {RawValue::dictionary(), pids_}); }
  // The same without waiting.
  void request() { channel_.request("sampleAttributes:forPIDs:", {RawValue::dictionary(), pids_}); }
  void close() { channel_.close(); }

 private:
  Channel channel_;
  RawValue pids_;
};

}  // namespace frameowl::devices::ios
