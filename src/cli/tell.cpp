#include "cli/tell.h"

#include <cstdio>

#include "catalog/language.h"
#include "os/terminal.h"

namespace frameowl::cli {

void tell(const Message& line) { std::fputs((catalog::spelled(line) + '\n').c_str(), stderr); }

void show_status(const Message& words) {
  if (is_terminal(stderr)) std::fputs(('\r' + catalog::spelled(words) + "\x1b[K").c_str(), stderr);
}

void warn(const Message& cause, const Message& next_step) {
  tell("frameowl: " + cause);
  if (!next_step.empty()) tell(next_step);
}

}  // namespace frameowl::cli
