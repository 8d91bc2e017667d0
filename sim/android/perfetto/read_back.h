#pragma once

#include "sim/android/perfetto/service.h"

namespace frameowl::sim::android {

// The file of a recording that ran during `window`: what the app did then, as far as the config's sources see
// it and its buffers keep it.
std::string read_back(Phone& phone, const config::Node& root, Interval window,
                      const std::vector<ReceivedTrigger>& triggers);

}  // namespace frameowl::sim::android
