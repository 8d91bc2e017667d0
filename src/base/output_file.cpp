#include "base/output_file.h"

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <utility>

#include "base/draft_path.h"
#include "base/error.h"

// A file takes its name only once it is whole, so that a full disk, a signal or a second writer leaves no
// half.
namespace frameowl {
namespace {

// A device, a pipe, a link and a file in a folder that takes no new ones can only be written in place.
std::FILE* open_draft_or_file(const std::string& path) {
  struct stat old{};
  const bool exists = lstat(path.c_str(), &old) == 0;
  if (exists && (!S_ISREG(old.st_mode) || access(path.c_str(), W_OK) != 0))
    return std::fopen(path.c_str(), "wb");
  std::FILE* const draft = std::fopen(draft_path(path).c_str(), "wb");
  if (!exists) return draft;
  if (draft == nullptr) return errno == EACCES || errno == EROFS ? std::fopen(path.c_str(), "wb") : nullptr;
  fchmod(fileno(draft), old.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO));
  return draft;
}

// A file that is mounted into a container cannot be replaced, but it can be filled.
bool publish_draft(const std::string& path) {
  const std::string draft = draft_path(path);
  if (access(draft.c_str(), F_OK) != 0 || std::rename(draft.c_str(), path.c_str()) == 0) return true;
  std::error_code failure;
  std::filesystem::copy_file(draft, path, std::filesystem::copy_options::overwrite_existing, failure);
  errno = failure.value();
  return !failure;
}

}  // namespace

OutputFile::OutputFile(std::string path)
    : path_(std::move(path)), file_(path_ == "-" ? stdout : open_draft_or_file(path_)) {
  require(file_ != nullptr);
}

OutputFile::~OutputFile() {
  if (path_ == "-") return;
  if (file_ != nullptr) std::fclose(file_);
  unlink(draft_path(path_).c_str());
}

void OutputFile::write(std::string_view bytes) {
  require(bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), file_) == bytes.size());
}

void OutputFile::close() {
  std::FILE* const file = std::exchange(file_, nullptr);
  require(file == stdout ? std::fflush(file) == 0 : std::fclose(file) == 0 && publish_draft(path_));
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
