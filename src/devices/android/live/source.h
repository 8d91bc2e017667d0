#pragma once

#include <memory>

#include "devices/android/adb/phone.h"
#include "devices/live/source.h"

namespace frameowl::devices::android {

// Polls the phone's dumps and kernel files. model/live/android_events.h lists what it sends.
std::unique_ptr<LiveSource> make_live_source(const Phone& phone, const LiveOptions& options);

}  // namespace frameowl::devices::android
