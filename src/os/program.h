#pragma once

#include <filesystem>
#include <string>

// This program, as the host runs it.
namespace frameowl {

// Makes a write past the limit of a file's size an error, not a signal. A mapped file that is shortened still
// ends the program, but with `notice` on standard error and the exit code of bad input.
void report_file_faults(std::string notice);

int process_id();
// Where this program is, and frameowl-sim with it.
std::filesystem::path program_folder();
// Empty if it is not set.
std::string environment_variable(const char* name);

}  // namespace frameowl
