#pragma once

#include "sim/android/adbd/wire.h"

namespace frameowl::sim::android {

// Serves one adb server until it leaves, the phone is unplugged, or `stop`. `first` is the phone's first one.
void serve_transport(Phone& phone, const std::shared_ptr<Wire>& wire,
                     const std::shared_ptr<Cancellation>& stop, bool first);

}  // namespace frameowl::sim::android
