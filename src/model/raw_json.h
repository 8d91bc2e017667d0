#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "json/json.h"
#include "model/raw_value.h"

namespace frameowl {

// Empty if the text is not JSON, or nests more than 64 levels deep.
std::optional<RawValue> parse_json(std::string_view text);

// Kinds that JSON lacks are objects, such as {"$data": SIZE} and {"$class": NAME, ...}.
Json json_of(const RawValue& value);
inline std::string to_json(const RawValue& value) { return json_of(value).text(); }

}  // namespace frameowl
