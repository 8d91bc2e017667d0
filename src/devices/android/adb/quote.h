#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace frameowl::devices::android {

// One word for the phone's shell, whatever `text` holds. Throws on a NUL, which no word can hold.
std::string shell_word(std::string_view text);

// A command line in which each word stays one word: {"dumpsys", "gfxinfo", app}.
std::string command_line(const std::vector<std::string>& words);

}  // namespace frameowl::devices::android
