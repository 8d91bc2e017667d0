#pragma once

#include <string>
#include <vector>

#include "devices/android/live/target.h"

namespace frameowl::devices::android {

// The files of the phone as a whole that the metrics need and the shell may read.
std::vector<std::string> readable_files(const Target& target, Shell& shell);

// Each reads all its files with one command, together with the phone's uptime.
void poll_files(Target& target, Shell& shell, const std::vector<std::string>& device_files);
void poll_threads(Target& target, Shell& shell);

}  // namespace frameowl::devices::android
