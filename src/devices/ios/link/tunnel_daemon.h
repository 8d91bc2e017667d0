#pragma once

#include <optional>
#include <string>

#include "devices/ios/link/options.h"
#include "os/sockets.h"

namespace frameowl::devices::ios {

// Where pymobiledevice3's or go-ios's daemon has a tunnel to this phone. Asked anew each time,
// because the address changes whenever the phone is plugged in.
std::optional<HostPort> find_external_tunnel(const std::string& udid, const LinkOptions& options);

}  // namespace frameowl::devices::ios
