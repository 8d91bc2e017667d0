#pragma once

#include <string>
#include <string_view>

namespace frameowl::devices::ios {

// The payload of a compressed DTX message: the plain size, then Apple's "bv41" blocks of LZ4.
std::string unpack_lz4_blocks(std::string_view packed, std::size_t limit);
std::string pack_lz4_blocks(std::string_view plain);

}  // namespace frameowl::devices::ios
