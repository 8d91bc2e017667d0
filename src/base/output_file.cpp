#include "base/output_file.h"

#include <fmt/core.h>

#include <cerrno>
#include <cstdio>
#include <cstring>

#include "base/error.h"

namespace frameowl {

void write_output(const std::string& path, std::string_view bytes) {
  const bool to_stdout = path == "-";
  std::FILE* file = to_stdout ? stdout : std::fopen(path.c_str(), "wb");
  bool written = file != nullptr;
  if (written) {
    written = std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size();
    written = (to_stdout ? std::fflush(file) : std::fclose(file)) == 0 && written;
  }
  if (!written) {
    throw Error(
        Error::Kind::kOutput,
        fmt::format("cannot write {}: {}", to_stdout ? "to standard output" : path, std::strerror(errno)),
        "Check that the folder exists, that you may write there, and that the disk has room.");
  }
}

}  // namespace frameowl
