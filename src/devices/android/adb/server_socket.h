#pragma once

#include "devices/android/adb/server.h"

namespace frameowl::devices::android {

// Starts the server first if it must and may. Throws kNoAdb or kNoServer.
Stream connect_to_server(const AdbOptions& options);

}  // namespace frameowl::devices::android
