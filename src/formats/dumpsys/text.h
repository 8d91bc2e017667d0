#pragma once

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

}  // namespace frameowl::dumpsys
