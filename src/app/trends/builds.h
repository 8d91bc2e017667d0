#pragma once

#include <vector>

#include "app/library/item.h"
#include "gate/budget/history.h"

namespace frameowl::compare {

constexpr std::size_t kMostBuilds = 100;
constexpr std::size_t kMostFilesOfABuild = 10;

// The oldest first. `items` has the latest first, and each that names no build is one of its own.
std::vector<History::Build> builds_of(const std::vector<library::Item>& items);

}  // namespace frameowl::compare
