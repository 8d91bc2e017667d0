#pragma once

#include <cstdio>
#include <optional>
#include <string>

namespace frameowl {

// Whether `stream` is a terminal, and whether it may also get colour.
bool is_terminal(std::FILE* stream);
bool wants_colour(std::FILE* stream);

// The next line that is typed at the terminal, without its end. Missing at the end of input.
std::optional<std::string> read_typed_line();

}  // namespace frameowl
