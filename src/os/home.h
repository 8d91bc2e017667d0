#pragma once

#include <filesystem>

namespace frameowl {

// FRAMEOWL_HOME, else frameowl in the XDG data folder, or in %LOCALAPPDATA%. Where that is possible, it is
// made, and made private to this user.
std::filesystem::path home_folder();

}  // namespace frameowl
