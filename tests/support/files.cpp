#include "tests/support/files.h"

#include <unistd.h>

#include <cstdint>

#include "base/byte_source.h"
#include "base/output_file.h"

namespace frameowl::test {

namespace fs = std::filesystem;

fs::path source_path(std::string_view relative) { return fs::path(FRAMEOWL_SOURCE_DIR) / relative; }
fs::path binary_path(std::string_view relative) { return fs::path(FRAMEOWL_BINARY_DIR) / relative; }
fs::path shared_path(std::string_view relative) { return source_path("../shared") / relative; }

std::string read_file(const fs::path& path) { return open_file(path)->read_all(SIZE_MAX); }

TempDir::TempDir() {
  std::string pattern = fs::temp_directory_path() / "frameowl-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make " + pattern);
  path_ = pattern;
}

TempDir::~TempDir() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

std::string TempDir::write(std::string_view name, std::string_view bytes) const {
  write_output(path(name), bytes);
  return path(name);
}

}  // namespace frameowl::test
