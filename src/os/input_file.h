#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "base/byte_source.h"
#include "base/error.h"

namespace frameowl {

// Is told how many of a file's bytes have been read, and of how many (0 for a pipe).
using Progress = std::function<void(std::uint64_t done, std::uint64_t total)>;

// The file at `path`, or standard input for "-".
std::unique_ptr<ByteSource> open_file(const std::string& path, Progress progress = {});

// What an error calls it.
Message input_name(const std::string& path);

enum class FileContent { kBytes, kText };

// Text comes as UTF-8. Refuses more than `limit` bytes. Errors begin with the path.
std::string read_whole_file(const std::string& path, std::size_t limit,
                            FileContent content = FileContent::kBytes);

}  // namespace frameowl
