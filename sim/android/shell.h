#pragma once

#include <string_view>

#include "sim/android/program.h"

namespace frameowl::sim::android {

// Runs a script as `sh -c` does, and returns its exit status.
int run_script(Phone& phone, Job& job, std::string_view script, const Streams& streams);

// Runs the commands that its input brings, and writes `prompt` whenever it waits for the next.
int run_input(Call& call, std::string_view prompt);

// The program `sh`.
int run_shell(Call& call);

// Runs one program, as a shell does once it has its words.
int run_program(Call& call);

}  // namespace frameowl::sim::android
