#pragma once

#include <string_view>

#include "model/live/ios_events.h"

namespace frameowl::devices::ios {

struct Service {
  // What its raw events are called.
  std::string_view source;
  // What the phone calls it.
  std::string_view channel;
};

constexpr Service kDeviceInfo{ios_events::kDeviceInfo, "com.apple.instruments.server.services.deviceinfo"};
// The spelling is Apple's.
constexpr Service kAppListing{"ios.apps", "com.apple.instruments.server.services.device.applictionListing"};
constexpr Service kProcessControl{ios_events::kProcessControl,
                                  "com.apple.instruments.server.services.processcontrol"};
constexpr Service kSysmon{ios_events::kSysmon, "com.apple.instruments.server.services.sysmontap"};
constexpr Service kGraphics{ios_events::kGraphics, "com.apple.instruments.server.services.graphics.opengl"};
constexpr Service kKernelTrace{ios_events::kDisplay,
                               "com.apple.instruments.server.services.coreprofilesessiontap"};
constexpr Service kActivityTrace{ios_events::kActivity,
                                 "com.apple.instruments.server.services.activitytracetap"};
constexpr Service kGpuCounters{ios_events::kGpuCounters, "com.apple.instruments.server.services.gpu"};
constexpr Service kConnections{ios_events::kConnections, "com.apple.instruments.server.services.networking"};
constexpr Service kNetworkGauge{ios_events::kNetwork,
                                "com.apple.xcode.debug-gauge-data-providers.NetworkStatistics"};
constexpr Service kEnergyGauge{ios_events::kEnergy, "com.apple.xcode.debug-gauge-data-providers.Energy"};
constexpr Service kAppState{ios_events::kAppState,
                            "com.apple.instruments.server.services.mobilenotifications"};
constexpr Service kScreenshot{"ios.screenshot", "com.apple.instruments.server.services.screenshot"};
// Not part of Instruments: lockdown starts it.
constexpr Service kBattery{ios_events::kBattery, "com.apple.mobile.diagnostics_relay"};

}  // namespace frameowl::devices::ios
