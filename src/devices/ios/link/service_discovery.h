#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "devices/ios/link/options.h"
#include "devices/wire/stream.h"

namespace frameowl::devices::ios {

using ServicePorts = std::map<std::string, std::uint16_t, std::less<>>;

// Asks Remote Service Discovery, at the far end of a tunnel, what the phone offers there.
ServicePorts discover_services(Stream stream, const LinkOptions& options);

}  // namespace frameowl::devices::ios
