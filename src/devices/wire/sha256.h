#pragma once

#include <string>
#include <string_view>

#include "base/byte_source.h"

namespace frameowl::devices {

// In lower-case hexadecimal, as sha256sum prints it.
std::string sha256(ByteSource& source);
inline std::string sha256(std::string_view bytes) { return sha256(*open_memory(bytes)); }

}  // namespace frameowl::devices
