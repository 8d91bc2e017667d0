#include "cli/tell.h"

#include <cstdio>

#include "catalog/language.h"
#include "os/terminal.h"

namespace frameowl::cli {

void tell(const Message& line) { std::fprintf(stderr, "%s\n", catalog::spelled(line).c_str()); }

void show_status(const Message& words) {
  if (is_terminal(stderr)) std::fprintf(stderr, "\r%s\x1b[K", catalog::spelled(words).c_str());
}

void warn(const Message& cause, const Message& next_step) {
  tell("frameowl: " + cause);
  if (!next_step.empty()) tell(next_step);
}

}  // namespace frameowl::cli
