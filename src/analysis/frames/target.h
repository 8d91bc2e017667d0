#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "model/run.h"

// The pace that the user sets.
namespace frameowl {

// A run keeps the target that it was recorded with as this tag.
constexpr const char* kTargetTag = "target_fps";
constexpr double kLeastTargetFps = 1;
constexpr double kMostTargetFps = 1000;

// Empty for no text. Throws, naming the flag or field, for one that is no such rate.
std::optional<double> parse_target_fps(std::string_view name, std::string_view text);

// `given`, else the run's own.
std::optional<double> target_of(const Run& run, std::optional<double> given);

}  // namespace frameowl
