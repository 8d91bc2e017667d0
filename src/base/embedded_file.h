#pragma once

#include <span>
#include <string_view>

namespace frameowl {

// A text file that the build put into the program, with `frameowl_embed`.
struct EmbeddedFile {
  // From the folder of its library.
  std::string_view path;
  std::string_view text;
};

}  // namespace frameowl
