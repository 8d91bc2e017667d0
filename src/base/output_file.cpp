#include "base/output_file.h"

#include <fmt/core.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <utility>

#include "base/error.h"

namespace frameowl {

OutputFile::OutputFile(std::string path)
    : path_(std::move(path)), file_(path_ == "-" ? stdout : std::fopen(path_.c_str(), "wb")) {
  require(file_ != nullptr);
}

OutputFile::~OutputFile() {
  if (file_ != nullptr && file_ != stdout) std::fclose(file_);
}

void OutputFile::write(std::string_view bytes) {
  require(bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), file_) == bytes.size());
}

void OutputFile::close() {
  std::FILE* const file = std::exchange(file_, nullptr);
  require((file == stdout ? std::fflush(file) : std::fclose(file)) == 0);
}

void OutputFile::require(bool success) const {
  if (success) return;
  throw Error(
      Error::Kind::kOutput,
      fmt::format("cannot write {}: {}", path_ == "-" ? "to standard output" : path_, std::strerror(errno)),
      "Check that the folder exists, that you may write there, and that the disk has room.");
}

void write_output(const std::string& path, std::string_view bytes) {
  OutputFile file(path);
  file.write(bytes);
  file.close();
}

}  // namespace frameowl
