#pragma once

#include <string>

#include "capture_config/lint.h"

// Text configs in files, or on standard input for "-". Errors start with the path.
namespace frameowl::config {

Linted lint_file(const std::string& path, std::optional<AndroidVersion> phone);

// Replaces the file if anything was repaired. For "-", writes the config to standard output.
Fixed fix_file(const std::string& path, std::optional<AndroidVersion> phone);

// Throws, with the first error, unless a phone would take the config.
Document open_config(const std::string& path);

}  // namespace frameowl::config
