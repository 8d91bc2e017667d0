#pragma once

#include <string>
#include <string_view>

namespace frameowl {

// Writes `bytes` to the file at `path`, or to standard output for "-".
void write_output(const std::string& path, std::string_view bytes);

}  // namespace frameowl
