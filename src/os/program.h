#pragma once

#include <filesystem>
#include <string>

// This program, as the host runs it.
namespace frameowl {

int process_id();
// Where this program is, and frameowl-sim with it.
std::filesystem::path program_folder();
// Empty if it is not set.
std::string environment_variable(const char* name);

}  // namespace frameowl
