#pragma once

#include "base/message.h"

// What a command says beside its result: on standard error, in the reader's language.
namespace frameowl::cli {

// One line, such as of progress.
void tell(const Message& line);
// Replaces the last line of standard error, if that is a terminal. Empty words erase it.
void show_status(const Message& words);
// A warning or an error, after the program's name. What to do about it follows on a line of its own.
void warn(const Message& cause, const Message& next_step = {});

}  // namespace frameowl::cli
