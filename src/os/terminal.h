#pragma once

#include <cstdio>

namespace frameowl {

// Whether `stream` is a terminal, and whether it may also get colour.
bool is_terminal(std::FILE* stream);
bool wants_colour(std::FILE* stream);

}  // namespace frameowl
