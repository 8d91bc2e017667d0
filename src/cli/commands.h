#pragma once

#include "cli/command.h"

namespace frameowl::cli {

Command analyze_command();
Command config_command();
Command devices_command();
Command apps_command();
Command doctor_command();

inline std::vector<Command> all_commands() {
  std::vector<Command> commands;
  commands.push_back(analyze_command());
  commands.push_back(config_command());
  commands.push_back(devices_command());
  commands.push_back(apps_command());
  commands.push_back(doctor_command());
  return commands;
}

}  // namespace frameowl::cli
