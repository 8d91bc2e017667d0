#pragma once

#include <optional>
#include <string>

#include "import/perfetto/packet.h"

namespace frameowl::perfetto {

// The packets inside a zlib or zstd packet; missing if it is damaged. Throws if they pass the limits.
std::optional<std::string> decompress(const Packet& packet);

}  // namespace frameowl::perfetto
