#pragma once

#include <string>
#include <vector>

#include "cli/command_list.h"

// What the program says about its own use. `words` is empty for the program itself.
namespace frameowl::cli {

// --lang, which every command takes.
Argument language_argument();

// Command lines to copy; none for a command that explains itself.
std::vector<std::string> examples_of(const std::string& words);

// The end of a command's --help.
std::string help_footer(const ListedCommand& listed);

bool is_flag_of(const Command& command, const std::string& word);

// For a command line that the parser refused. `unknown` are the words that it had no use for.
Error usage_error(const ListedCommand& listed, const std::vector<std::string>& unknown,
                  const std::string& parsers_message);

}  // namespace frameowl::cli
