#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

// This program, as the host runs it.
namespace frameowl {

// The first call of main(). Makes the standard streams binary and the terminal take UTF-8 and colour, and
// returns the words after the program's name in UTF-8, with a pattern such as *.frameowl expanded where no
// shell has done it.
std::vector<std::string> begin_program(int argc, char** argv);
// Whether a double click started it, in a window that closes when it ends.
bool has_own_window();

// Makes a write past the limit of a file's size an error, not a signal. A mapped file that is shortened still
// ends the program, but with `notice` on standard error and the exit code of bad input.
void report_file_faults(std::string notice);

int process_id();
// Where this program is, and frameowl-sim with it.
std::filesystem::path program_folder();
// Empty if it is not set.
std::string environment_variable(const char* name);
// The user's own folder, such as /home/ann. Empty if there is none.
std::string user_folder();

// The path of the program of that name, on PATH or else in one of `folders`, unless it is a path itself.
// On Windows the name may lack its .exe.
std::optional<std::string> find_program(const std::string& name,
                                        const std::vector<std::string>& folders = {});

}  // namespace frameowl
