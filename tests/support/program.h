#pragma once

#include <string>
#include <vector>

namespace frameowl::test {

struct Finished {
  int exit_code = 0;
  std::string out;
  std::string err;
};

// Runs a program to its end, with `input` as its standard input. No shell sees the arguments.
Finished run_program(const std::vector<std::string>& command, const std::string& input = "");

// Runs the frameowl of this build. The test's target must depend on it.
Finished run_frameowl(std::vector<std::string> arguments, const std::string& input = "");

}  // namespace frameowl::test
