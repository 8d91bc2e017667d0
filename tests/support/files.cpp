#include "tests/support/files.h"

#include <cstdint>

#include "os/input_file.h"
#include "os/output_file.h"

namespace frameowl::test {

namespace fs = std::filesystem;

fs::path source_path(std::string_view relative) { return fs::path(FRAMEOWL_SOURCE_DIR) / relative; }
fs::path binary_path(std::string_view relative) { return fs::path(FRAMEOWL_BINARY_DIR) / relative; }
fs::path shared_path(std::string_view relative) { return source_path("../shared") / relative; }

std::string read_file(const fs::path& path) { return open_file(path)->read_all(SIZE_MAX); }

std::string TempDir::write(std::string_view name, std::string_view bytes) const {
  write_output(path(name), bytes);
  return path(name);
}

}  // namespace frameowl::test
