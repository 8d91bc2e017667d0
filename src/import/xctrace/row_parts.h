#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "import/xctrace/tables.h"

// Cells that many tables have.
namespace frameowl::xctrace {

// As Instruments shows it, else its text; empty for null. Cut to a length that any real name fits in.
std::string_view label_of(const Value* value);

// From the columns start and duration.
Interval span_of(const Row& row);

// From "Settings (1235)". The pid is 0 if the text has none.
std::pair<std::string_view, std::int64_t> name_and_pid(std::string_view text);

}  // namespace frameowl::xctrace
