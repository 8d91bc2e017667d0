#include "os/output_file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <utility>

#include "base/error.h"
#include "os/draft_path.h"
#include "os/system_reason.h"

// A file takes its name only once it is whole, so that a full disk, a signal or a second writer leaves no
// half.
namespace frameowl {
namespace {

// A file that is mounted into a container cannot be replaced, but it can be filled.
bool publish(const std::string& draft, const std::string& target) {
  if (std::rename(draft.c_str(), target.c_str()) == 0) return true;
  std::error_code failure;
  std::filesystem::copy_file(draft, target, std::filesystem::copy_options::overwrite_existing, failure);
  errno = failure.value();
  return !failure;
}

// Null where the system or the file system has no such files.
std::FILE* open_nameless([[maybe_unused]] const std::filesystem::path& folder) {
#ifdef O_TMPFILE
  const int number =
      access("/proc/self/fd", X_OK) == 0 ? open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666) : -1;
  if (number >= 0) return fdopen(number, "wb");
#endif
  return nullptr;
}

}  // namespace

OutputFile::OutputFile(std::string path) : path_(std::move(path)) {
  file_ = path_ == "-" ? stdout : open_draft_or_file();
  require(file_ != nullptr);
}

OutputFile::~OutputFile() {
  if (file_ != nullptr && file_ != stdout) std::fclose(file_);
  if (draft_has_name_) unlink(draft_.c_str());
}

// A device, a pipe, a descriptor and a file in a folder that takes no new ones can only be written in place.
std::FILE* OutputFile::open_draft_or_file() {
  target_ = follow_links(path_).value_or("");
  struct stat old{};
  const bool exists = stat(target_.c_str(), &old) == 0;
  if (target_.empty() || (exists && (!S_ISREG(old.st_mode) || access(target_.c_str(), W_OK) != 0)))
    return std::fopen(path_.c_str(), "wb");
  const std::string draft = draft_path(target_);
  std::FILE* const nameless = open_nameless(std::filesystem::path(target_).parent_path() / ".");
  std::FILE* const file = nameless != nullptr ? nameless : std::fopen(draft.c_str(), "wb");
  if (file == nullptr)
    return exists && (errno == EACCES || errno == EROFS) ? std::fopen(path_.c_str(), "wb") : nullptr;
  draft_ = draft;
  draft_has_name_ = nameless == nullptr;
  if (exists) fchmod(fileno(file), old.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO));
  return file;
}

void OutputFile::write(std::string_view bytes) {
  require(bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), file_) == bytes.size());
}

// A new file takes its own name at once. One that replaces another can only be renamed.
bool OutputFile::name_draft(int descriptor) {
  const std::string self = fmt::format("/proc/self/fd/{}", descriptor);
  const auto link_as = [&](const std::string& name) {
    return linkat(AT_FDCWD, self.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0;
  };
  if (link_as(target_)) {
    draft_.clear();
    return true;
  }
  unlink(draft_.c_str());
  draft_has_name_ = link_as(draft_);
  return draft_has_name_;
}

void OutputFile::close() {
  if (!draft_.empty() && !draft_has_name_) require(std::fflush(file_) == 0 && name_draft(fileno(file_)));
  std::FILE* const file = std::exchange(file_, nullptr);
  require((file == stdout ? std::fflush(file) : std::fclose(file)) == 0);
  if (draft_.empty()) return;
  if (access(draft_.c_str(), F_OK) != 0) {
    throw Error(Error::Kind::kOutput,
                say("cannot write {}: its draft {} was removed meanwhile", path_, draft_),
                say("Write to a folder that nothing cleans while Frameowl runs."));
  }
  require(publish(draft_, target_));
}

void OutputFile::require(bool success) const {
  if (success) return;
  const Message cause = system_reason();
  throw Error(Error::Kind::kOutput,
              path_ == "-" ? say("cannot write to standard output: {}", cause)
                           : say("cannot write {}: {}", path_, cause),
              say("Check that the folder exists, that you may write there, and that the disk has room."));
}

void write_output(const std::string& path, std::string_view bytes) {
  OutputFile file(path);
  file.write(bytes);
  file.close();
}

}  // namespace frameowl
