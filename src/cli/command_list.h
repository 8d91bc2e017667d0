#pragma once

#include <algorithm>
#include <boost/algorithm/string/split.hpp>
#include <string>
#include <vector>

#include "cli/command.h"

namespace frameowl::cli {

struct ListedCommand {
  // Such as "config lint".
  std::string words;
  const Command* command;
};

// Each command, followed by those below it.
inline void list_commands(const std::vector<Command>& commands, const std::string& above,
                          std::vector<ListedCommand>& listed) {
  for (const Command& command : commands) {
    listed.push_back({above + command.name, &command});
    list_commands(command.subcommands, above + command.name + " ", listed);
  }
}

// Such as "-o" and "--output". None for what is not a flag.
inline std::vector<std::string> flags_of(const Argument& argument) {
  std::vector<std::string> flags;
  if (argument.names.starts_with('-') && argument.names != "--") {
    boost::split(flags, argument.names, [](char c) { return c == ','; });
  }
  return flags;
}

}  // namespace frameowl::cli
