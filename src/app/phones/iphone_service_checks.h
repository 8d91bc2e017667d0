#pragma once

#include "app/phones/checklist.h"
#include "devices/ios/link/phone.h"
#include "devices/ios/services/instruments.h"

namespace frameowl::phones {

// Tries each service once, and closes it again. It launches nothing and keeps no screenshot.
void check_iphone_services(devices::ios::Phone& phone, devices::ios::Instruments& instruments,
                           Checklist& list);

}  // namespace frameowl::phones
