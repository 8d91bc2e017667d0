#pragma once

#include <string>
#include <string_view>

#include "model/raw_value.h"

namespace frameowl::devices::ios {

// Reads a property list, XML or binary.
RawValue read_plist(std::string_view bytes);

// Null values are left out, since XML has no form for them.
std::string write_xml_plist(const RawValue& value);

}  // namespace frameowl::devices::ios
