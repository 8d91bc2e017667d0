#pragma once

#include "devices/ios/codec/jetsam.h"
#include "devices/ios/link/phone.h"

namespace frameowl::devices::ios {

// What the JetsamEvent reports of the last minute say of that process. None is changed or kept.
std::optional<MemoryKill> find_memory_kill(Phone& phone, std::int64_t pid);

}  // namespace frameowl::devices::ios
