#include "os/input_file.h"

#include "base/naming_errors.h"
#include "base/utf8_source.h"
#include "os/file.h"
#include "os/system_reason.h"

namespace frameowl {
namespace {

Error unreadable() {
  return {Error::Kind::kInput, say("cannot be read: {}", system_reason()),
          say("Give the path of a file that you may read, or - for standard input.")};
}

class FileSource final : public ByteSource {
 public:
  FileSource(const std::string& path, Progress progress)
      : file_(path == "-" ? File::standard_input() : File(path, File::Mode::kRead)) {
    if (!file_) throw unreadable();
    progress_ = std::move(progress);
    if (file_.is_regular()) size_ = file_.size().value_or(0);
  }

 private:
  std::size_t read_some(std::span<char> buffer) override {
    const std::optional<std::size_t> count = file_.read_some(buffer);
    if (!count) throw unreadable();
    done_ += *count;
    if (progress_) progress_(done_, size_);
    return *count;
  }

  File file_;
  Progress progress_;
  std::uint64_t size_ = 0;
  std::uint64_t done_ = 0;
};

}  // namespace

std::unique_ptr<ByteSource> open_file(const std::string& path, Progress progress) {
  return std::make_unique<FileSource>(path, std::move(progress));
}

Message input_name(const std::string& path) { return path == "-" ? say("standard input") : path; }

std::string read_whole_file(const std::string& path, std::size_t limit, FileContent content) {
  return naming_errors(input_name(path), [&] {
    return (content == FileContent::kText ? as_utf8(open_file(path)) : open_file(path))->read_all(limit);
  });
}

}  // namespace frameowl
