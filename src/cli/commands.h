#pragma once

#include "cli/command.h"

namespace frameowl::cli {

Command analyze_command();
Command config_command();

inline std::vector<Command> all_commands() {
  std::vector<Command> commands;
  commands.push_back(analyze_command());
  commands.push_back(config_command());
  return commands;
}

}  // namespace frameowl::cli
