#pragma once

#include <functional>
#include <string>

#include "app/phones/platform.h"

namespace frameowl::recorder {

// Returns once the phone's battery is at most `celsius`, or `live.stop` is cancelled. Tells `waiting` each
// temperature that is still too high. Throws if the phone does not say, or stays warm for half an hour.
void wait_until_cool(const phones::Platform& platform, const std::string& phone_id, devices::LiveOptions live,
                     double celsius, const std::function<void(double)>& waiting);

}  // namespace frameowl::recorder
