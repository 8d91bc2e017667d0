#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "formats/systrace/text.h"

namespace frameowl::dumpsys {

using systrace::contains;
using systrace::is_blank;
using systrace::is_digit;
using systrace::kNotFound;
using systrace::take_line;
using systrace::take_number;
using systrace::take_prefix;
using systrace::take_word;
using systrace::to_number;
using systrace::trim_back;
using systrace::trim_front;

// The lines without the blanks around them.
std::vector<std::string_view> lines_of(std::string_view text);
std::vector<std::string_view> words_of(std::string_view line);

// What follows `label` on the first line that begins with it.
std::optional<std::string_view> after_label(std::string_view text, std::string_view label);

// Missing unless the first word of `text` is a whole number from 0 to 2^53, which sums and doubles can hold.
std::optional<std::int64_t> first_count(std::optional<std::string_view> text);

// Missing unless all of `text` is a finite number.
std::optional<double> to_real(std::string_view text);

}  // namespace frameowl::dumpsys
