#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace frameowl {

// The file that writing to `path` changes, whether or not it exists yet. Missing for a name of an open
// descriptor, such as /dev/stdout, and for links that go in a circle.
std::optional<std::filesystem::path> follow_links(std::filesystem::path path);

// Where an OutputFile is written until it is whole: beside the file that `path` leads to, and hidden from a
// shell's * and from `batch`.
std::string draft_path(const std::filesystem::path& path);

// In one step, even while another program has `target` open. Throws std::filesystem::filesystem_error.
void put_in_place(const std::string& draft, const std::string& target);

}  // namespace frameowl
