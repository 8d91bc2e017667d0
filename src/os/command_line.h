#pragma once

#include <string>
#include <vector>

// What a shell and the kernel do on other hosts, and Windows leaves to each program. It is plain text work,
// so it is built and tested everywhere.
namespace frameowl {

// The one line that a Windows program splits into these words again.
std::string windows_command_line(const std::vector<std::string>& words);

// The same for cmd.exe and a .bat file. Throws for a word that cmd.exe would not leave as text.
std::string batch_command_line(const std::vector<std::string>& words);

// Each word before "--" that is a pattern of files, such as runs/* or *.frameowl, becomes their names, in
// order. One that matches none stays, and so does one without a folder or an ending, such as the metrics
// gpu.*.
std::vector<std::string> with_files_expanded(const std::vector<std::string>& words);

}  // namespace frameowl
