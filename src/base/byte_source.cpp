#include "base/byte_source.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "base/error.h"
#include "base/words.h"

namespace frameowl {
namespace {

Error unreadable() {
  return {Error::Kind::kInput, fmt::format("cannot be read: {}", std::strerror(errno)),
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

class MemorySource final : public ByteSource {
 public:
  explicit MemorySource(std::string_view bytes) : rest_(bytes) {}

 private:
  std::size_t read_some(std::span<char> buffer) override {
    const std::size_t count = rest_.copy(buffer.data(), buffer.size());
    rest_.remove_prefix(count);
    return count;
  }

  std::string_view rest_;
};

}  // namespace

std::size_t ByteSource::fill(std::span<char> buffer) {
  std::size_t filled = 0;
  while (filled < buffer.size()) {
    const std::size_t count = read_some(buffer.subspan(filled));
    if (count == 0) break;
    filled += count;
  }
  return filled;
}

std::size_t ByteSource::read(std::span<char> buffer) {
  const std::size_t from_peeked = peeked_.copy(buffer.data(), buffer.size(), peeked_used_);
  peeked_used_ += from_peeked;
  return from_peeked + fill(buffer.subspan(from_peeked));
}

std::string_view ByteSource::peek(std::size_t count) {
  peeked_.erase(0, peeked_used_);
  peeked_used_ = 0;
  if (const std::size_t held = peeked_.size(); held < count) {
    peeked_.resize(count);
    peeked_.resize(held + fill(std::span(peeked_).subspan(held)));
  }
  return std::string_view(peeked_).substr(0, count);
}

std::string ByteSource::read_all(std::size_t limit) {
  constexpr std::size_t kStep = std::size_t{64} << 10;
  std::string bytes;
  for (std::size_t count = kStep; count == kStep;) {
    const std::size_t held = bytes.size();
    bytes.resize(held + kStep);
    count = read(std::span(bytes).subspan(held));
    bytes.resize(held + count);
    if (bytes.size() > limit) {
      throw Error(Error::Kind::kInput, "is larger than the limit of " + size_text(static_cast<double>(limit)),
                  "Check that this is the file you meant.");
    }
  }
  return bytes;
}

std::unique_ptr<ByteSource> open_file(const std::string& path, Progress progress) {
  return std::make_unique<FileSource>(path, std::move(progress));
}

std::unique_ptr<ByteSource> open_memory(std::string_view bytes) {
  return std::make_unique<MemorySource>(bytes);
}

}  // namespace frameowl
