#pragma once

#include <string>

namespace frameowl::sim {

// In the form of lockdown's DevicePublicKey.
std::string public_key_of(const std::string& private_key);

}  // namespace frameowl::sim
