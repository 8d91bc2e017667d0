#pragma once

#include <string_view>

namespace frameowl::devices::ios {

struct Service {
  // What its raw events are called.
  std::string_view source;
  // What the phone calls it.
  std::string_view channel;
};

constexpr Service kDeviceInfo{"ios.deviceinfo", "com.apple.instruments.server.services.deviceinfo"};
// The spelling is Apple's.
constexpr Service kAppListing{"ios.apps", "com.apple.instruments.server.services.device.applictionListing"};
constexpr Service kProcessControl{"ios.processcontrol",
                                  "com.apple.instruments.server.services.processcontrol"};
constexpr Service kSysmon{"ios.sysmon", "com.apple.instruments.server.services.sysmontap"};
constexpr Service kGraphics{"ios.graphics", "com.apple.instruments.server.services.graphics.opengl"};
constexpr Service kKernelTrace{"ios.display", "com.apple.instruments.server.services.coreprofilesessiontap"};
constexpr Service kGpuCounters{"ios.gpu", "com.apple.instruments.server.services.gpu"};
constexpr Service kConnections{"ios.connections", "com.apple.instruments.server.services.networking"};
constexpr Service kNetworkGauge{"ios.network",
                                "com.apple.xcode.debug-gauge-data-providers.NetworkStatistics"};
constexpr Service kEnergyGauge{"ios.energy", "com.apple.xcode.debug-gauge-data-providers.Energy"};
constexpr Service kAppState{"ios.appstate", "com.apple.instruments.server.services.mobilenotifications"};
constexpr Service kScreenshot{"ios.screenshot", "com.apple.instruments.server.services.screenshot"};
// Not part of Instruments: lockdown starts it.
constexpr Service kBattery{"ios.battery", "com.apple.mobile.diagnostics_relay"};

}  // namespace frameowl::devices::ios
