#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "base/text.h"

namespace frameowl::dumpsys {

// All lines, also the empty ones, without the blanks around them.
std::vector<std::string_view> trimmed_lines(std::string_view text);

// What follows `label` on the first line that begins with it.
std::optional<std::string_view> after_label(std::string_view text, std::string_view label);

// Missing unless the first word of `text` is a whole number from 0 to 2^53, which sums and doubles can hold.
std::optional<std::int64_t> first_count(std::optional<std::string_view> text);

}  // namespace frameowl::dumpsys
