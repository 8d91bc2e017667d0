#pragma once

#include <functional>
#include <string>
#include <variant>
#include <vector>

#include "base/error.h"

namespace frameowl::cli {

// A flag or a positional argument. Only main.cpp includes the parser, which is slow to compile.
struct Argument {
  // "FILE" is positional; "--app" and "-o,--output" are options; "--" takes the words after it.
  std::string names;
  // Where the value goes. A bool makes a switch; numbers keep their initial value when left out.
  std::variant<bool*, int*, double*, std::string*, std::vector<std::string>*> target;
  // What the help calls the value, such as "NAME|PID".
  std::string value_name;
  Message help;
  bool required = false;
};

inline std::vector<Argument> joined(std::initializer_list<std::vector<Argument>> lists) {
  std::vector<Argument> all;
  for (const std::vector<Argument>& list : lists) all.insert(all.end(), list.begin(), list.end());
  return all;
}

struct Command {
  std::string name;
  Message summary;
  std::vector<Argument> arguments;
  // Owns what the arguments point to. Empty for a command that only groups others.
  std::function<ExitCode()> run;
  std::vector<Command> subcommands;
};

}  // namespace frameowl::cli
