#pragma once

#include <optional>
#include <string_view>

namespace frameowl::compare {

// An amount with a unit, such as "1.5 GiB", in `unit`. Empty if it is none, or measures something else.
std::optional<double> parse_amount_in(std::string_view unit, std::string_view text);

}  // namespace frameowl::compare
