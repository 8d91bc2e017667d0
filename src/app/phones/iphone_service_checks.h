#pragma once

#include <optional>

#include "app/phones/checklist.h"
#include "devices/ios/link/phone.h"
#include "devices/ios/services/instruments.h"

namespace frameowl::phones {

// Tries each service once, and closes it again. It launches nothing and keeps no screenshot.
// The checklist may replace the connection between two checks.
void check_iphone_services(devices::ios::Phone& phone, std::optional<devices::ios::Instruments>& connection,
                           Checklist& list);

}  // namespace frameowl::phones
