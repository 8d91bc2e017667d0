#pragma once

#include <string>
#include <vector>

#include "devices/android/adb/facts.h"
#include "devices/android/live/layer_choice.h"

namespace frameowl::devices::android {

// What will be missing from the recording or will bend it, and what to do about that.
std::vector<std::string> find_warnings(const Target& target, const PhoneFacts& facts, Shell& shell,
                                       const std::vector<std::string>& readable, FrameFeed feed);

}  // namespace frameowl::devices::android
