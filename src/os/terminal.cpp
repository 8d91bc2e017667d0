#include "os/terminal.h"

#include "os/host_calls.h"
#include "os/program.h"

namespace frameowl {

bool is_terminal(std::FILE* stream) {
  return host::is_terminal(stream) && environment_variable("TERM") != "dumb";
}

bool wants_colour(std::FILE* stream) {
  return is_terminal(stream) && environment_variable("NO_COLOR").empty();
}

}  // namespace frameowl
