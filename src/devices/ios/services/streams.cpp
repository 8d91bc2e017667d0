#include "devices/ios/services/streams.h"

#include "devices/ios/link/faults.h"

namespace frameowl::devices::ios {

Channel start_graphics(Instruments& instruments, Nanos period, const RawValue& binding) {
  // Despite its name the rate is a period, and anything under 1 makes the phone sample without a pause.
  const Nanos tenths = std::max<Nanos>(1, period / (100 * kMillisecond));
  Channel channel(instruments, kGraphics);
  if (!binding.is_null()) channel.announce(std::string(ios_events::kBinding), binding);
  channel.call("setSamplingRate:", {static_cast<double>(tenths)});
  channel.before_closing("stopSampling");
  channel.call("startSamplingAtTimeInterval:", {0.0});
  return channel;
}

Channel start_gpu_counters(Instruments& instruments, std::int64_t profile) {
  constexpr std::int32_t kEveryProcess = -1;
  Channel channel(instruments, kGpuCounters);
  const RawValue gpus = channel.call("requestDeviceGPUInfo");
  channel.announce("requestDeviceGPUInfo", gpus);
  const RawValue::List& profiles = gpus.at(0)["supported-counter-profiles"].items();
  if (std::find(profiles.begin(), profiles.end(), RawValue(profile)) == profiles.end()) {
    channel.close();
    throw LinkError(kServiceMissing, say("the phone's GPU has no counter profile {}", profile));
  }
  const std::int64_t gpu = gpus.at(0)["accelerator-id"].integer().value_or(0);
  channel.call("configureCounters:counterProfile:interval:windowLimit:tracingPID:",
               DtxArguments().int64(gpu).int64(profile).int64(0).int64(0).int32(kEveryProcess));
  // Only the flush frees the counters.
  channel.before_closing("stopCollectingCounters");
  channel.before_closing("flushRemainingData");
  channel.call("startCollectingCounters");
  return channel;
}

Channel start_connections(Instruments& instruments) {
  Channel channel(instruments, kConnections);
  channel.before_closing("stopMonitoring");
  channel.call("startMonitoring");
  return channel;
}

Channel start_app_states(Instruments& instruments) {
  Channel channel(instruments, kAppState);
  for (const char* selector :
       {"setApplicationStateNotificationsEnabled:", "setMemoryNotificationsEnabled:"}) {
    channel.before_closing(selector, {false});
    channel.call(selector, {true});
  }
  return channel;
}

Gauge::Gauge(Instruments& instruments, const Service& service, std::int64_t pid)
    : channel_(instruments, service), pids_(RawValue::set({pid})) {
  channel_.before_closing("stopSamplingForPIDs:", {pids_});
  channel_.call("startSamplingForPIDs:", {pids_});
}

}  // namespace frameowl::devices::ios
