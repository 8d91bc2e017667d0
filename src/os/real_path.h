#pragma once

#include <filesystem>
#include <optional>

namespace frameowl {

// Where a path that exists leads, through every link. MinGW's std::filesystem::canonical follows none.
std::optional<std::filesystem::path> real_path(const std::filesystem::path& path);

}  // namespace frameowl
