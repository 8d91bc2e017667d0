#pragma once

#include "cli/command.h"

namespace frameowl::cli {

Command analyze_command();
Command config_command();
Command devices_command();
Command apps_command();
Command doctor_command();
Command trace_command();
Command qualify_command();
Command record_command();
Command mark_command();
Command metrics_command();
Command export_command();
Command replay_command();
Command compare_command();
Command check_command();
Command batch_command();
Command query_command();
Command mcp_command();
Command serve_command();
Command demo_command();
Command completion_command();
Command manual_command();

// Adds --symbols and --mapping to a command that analyzes runs.
Command with_symbols(Command command);

inline std::vector<Command> all_commands() {
  std::vector<Command> commands;
  commands.push_back(with_symbols(analyze_command()));
  commands.push_back(with_symbols(record_command()));
  commands.push_back(with_symbols(trace_command()));
  commands.push_back(mark_command());
  commands.push_back(metrics_command());
  commands.push_back(export_command());
  commands.push_back(replay_command());
  commands.push_back(with_symbols(compare_command()));
  commands.push_back(with_symbols(check_command()));
  commands.push_back(with_symbols(batch_command()));
  commands.push_back(with_symbols(query_command()));
  commands.push_back(with_symbols(mcp_command()));
  commands.push_back(config_command());
  commands.push_back(devices_command());
  commands.push_back(apps_command());
  commands.push_back(doctor_command());
  commands.push_back(qualify_command());
  commands.push_back(with_symbols(serve_command()));
  commands.push_back(demo_command());
  commands.push_back(completion_command());
  commands.push_back(manual_command());
  return commands;
}

}  // namespace frameowl::cli
