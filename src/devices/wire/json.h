#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "model/raw_value.h"

namespace frameowl::devices {

// Empty if the text is not JSON, or nests too deeply.
std::optional<RawValue> parse_json(std::string_view text);

// On one line. Kinds that JSON lacks are objects, such as {"$data": SIZE} and {"$class": NAME, ...}.
std::string to_json(const RawValue& value);

}  // namespace frameowl::devices
