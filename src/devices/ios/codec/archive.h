#pragma once

#include <string>
#include <string_view>

#include "model/raw_value.h"

namespace frameowl::devices::ios {

// Reads what NSKeyedArchiver wrote. An archive without a "root" gives the dictionary of its top objects.
RawValue unarchive(std::string_view bytes);

std::string archive(const RawValue& root);

}  // namespace frameowl::devices::ios
