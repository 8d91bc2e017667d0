#pragma once

#include "cli/command.h"

namespace frameowl::cli {

inline std::vector<Command> all_commands() {
  std::vector<Command> commands;
  return commands;
}

}  // namespace frameowl::cli
