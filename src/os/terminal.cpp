#include "os/terminal.h"

#include <unistd.h>

#include "os/program.h"

namespace frameowl {

bool is_terminal(std::FILE* stream) {
  return isatty(fileno(stream)) != 0 && environment_variable("TERM") != "dumb";
}

bool wants_colour(std::FILE* stream) {
  return is_terminal(stream) && environment_variable("NO_COLOR").empty();
}

}  // namespace frameowl
