#pragma once

#include <string>
#include <vector>

#include "devices/android/adb/facts.h"
#include "devices/android/live/target.h"

namespace frameowl::devices::android {

// What will be missing from the recording or will bend it, and what to do about that.
std::vector<std::string> find_warnings(const Target& target, const PhoneFacts& facts, Shell& shell,
                                       const std::vector<std::string>& readable);

}  // namespace frameowl::devices::android
