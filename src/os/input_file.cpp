#include "os/input_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/naming_errors.h"
#include "base/utf8_source.h"
#include "os/system_reason.h"

namespace frameowl {
namespace {

Error unreadable() {
  return {Error::Kind::kInput, say("cannot be read: {}", system_reason()),
          "Give the path of a file that you may read, or - for standard input."};
}

class FileSource final : public ByteSource {
 public:
  FileSource(const std::string& path, Progress progress)
      : descriptor_(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC)),
        progress_(std::move(progress)) {
    if (descriptor_ < 0) throw unreadable();
    struct stat status = {};
    if (fstat(descriptor_, &status) == 0 && S_ISREG(status.st_mode)) size_ = status.st_size;
  }
  FileSource(const FileSource&) = delete;
  FileSource& operator=(const FileSource&) = delete;
  ~FileSource() override { close(descriptor_); }

 private:
  std::size_t read_some(std::span<char> buffer) override {
    ssize_t count = 0;
    while ((count = ::read(descriptor_, buffer.data(), buffer.size())) < 0) {
      if (errno != EINTR) throw unreadable();
    }
    done_ += count;
    if (progress_) progress_(done_, size_);
    return count;
  }

  int descriptor_;
  Progress progress_;
  std::uint64_t size_ = 0;
  std::uint64_t done_ = 0;
};

}  // namespace

std::unique_ptr<ByteSource> open_file(const std::string& path, Progress progress) {
  return std::make_unique<FileSource>(path, std::move(progress));
}

std::string read_whole_file(const std::string& path, std::size_t limit, FileContent content) {
  return naming_errors(path, [&] {
    return (content == FileContent::kText ? as_utf8(open_file(path)) : open_file(path))->read_all(limit);
  });
}

}  // namespace frameowl
