#pragma once

#include <filesystem>

namespace frameowl {

// FRAMEOWL_HOME, else frameowl in the XDG data folder. It may not exist yet.
std::filesystem::path home_folder();

}  // namespace frameowl
