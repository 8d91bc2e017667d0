#include "os/output_file.h"

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <utility>

#include "base/error.h"
#include "os/draft_path.h"
#include "os/file.h"
#include "os/host_calls.h"
#include "os/system_reason.h"

// A file takes its name only once it is whole, so that a full disk, a signal or a second writer leaves no
// half.
namespace frameowl {
namespace {

void remove_draft(const std::string& draft) {
  std::error_code ignored;
  std::filesystem::remove(draft, ignored);
}

}  // namespace

OutputFile::OutputFile(std::string path) : path_(std::move(path)) {
  file_ = path_ == "-" ? stdout : open_draft_or_file();
  require(file_ != nullptr);
}

OutputFile::~OutputFile() {
  if (file_ != nullptr && file_ != stdout) std::fclose(file_);
  if (draft_has_name_) remove_draft(draft_);
}

// A device, a pipe, a descriptor and a file in a folder that takes no new ones can only be written in place.
std::FILE* OutputFile::open_draft_or_file() {
  namespace fs = std::filesystem;
  target_ = follow_links(path_).value_or("").string();
  std::error_code ignored;
  const fs::file_status old = fs::status(target_, ignored);
  const bool exists = fs::exists(old);
  if (target_.empty() || (exists && (!fs::is_regular_file(old) || !may_write(target_))))
    return host::open_for_writing(path_);
  const std::string draft = draft_path(target_);
  std::FILE* const nameless = host::open_nameless(fs::path(target_).parent_path() / ".");
  std::FILE* const file = nameless != nullptr ? nameless : host::open_for_writing(draft);
  if (file == nullptr)
    return exists && (errno == EACCES || errno == EROFS) ? host::open_for_writing(path_) : nullptr;
  draft_ = draft;
  draft_has_name_ = nameless == nullptr;
  if (exists) host::set_permissions(file, old.permissions() & fs::perms::all);
  return file;
}

void OutputFile::write(std::string_view bytes) {
  require(bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), file_) == bytes.size());
}

// A new file takes its own name at once. One that replaces another can only be renamed.
bool OutputFile::name_draft() {
  if (host::give_name(file_, target_)) {
    draft_.clear();
    return true;
  }
  remove_draft(draft_);
  draft_has_name_ = host::give_name(file_, draft_);
  return draft_has_name_;
}

void OutputFile::close() {
  if (!draft_.empty() && !draft_has_name_) require(std::fflush(file_) == 0 && name_draft());
  std::FILE* const file = std::exchange(file_, nullptr);
  require((file == stdout ? std::fflush(file) : std::fclose(file)) == 0);
  if (draft_.empty()) return;
  if (std::error_code ignored; !std::filesystem::exists(draft_, ignored)) {
    throw Error(Error::Kind::kOutput,
                say("cannot write {}: its draft {} was removed meanwhile", path_, draft_),
                say("Write to a folder that nothing cleans while Frameowl runs."));
  }
  require(host::replace_file(draft_, target_));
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
