#include "os/window_source.h"

#include <algorithm>

#include "base/error.h"
#include "os/file.h"
#include "os/host_calls.h"
#include "os/system_reason.h"

namespace frameowl {
namespace {

class CopiedWindows final : public WindowSource {
 public:
  explicit CopiedWindows(ByteSource& source) : source_(source) {}

  std::string_view next(std::size_t size, Window& window) override {
    if (window.buffer.size() < size) window.buffer.resize(size);
    const std::size_t held = rest_.copy(window.buffer.data(), size);
    rest_.clear();
    return {window.buffer.data(), held + source_.read({window.buffer.data() + held, size - held})};
  }
  void put_back(std::string_view end) override { rest_ = end; }
  bool was_cut() const override { return source_.was_cut(); }

 private:
  ByteSource& source_;
  std::string rest_;
};

Error unmappable() {
  return {Error::Kind::kInput, say("cannot be mapped into memory: {}", system_reason()),
          say("Give it through a pipe instead: cat FILE | frameowl analyze -")};
}

class MappedWindows final : public WindowSource {
 public:
  MappedWindows(const std::string& path, Progress progress)
      : progress_(std::move(progress)), file_(path, File::Mode::kRead) {
    const std::optional<std::uint64_t> size = file_ ? file_.size() : std::nullopt;
    if (!size) throw unmappable();
    file_size_ = *size;
  }

  std::string_view next(std::size_t size, Window& window) override {
    size = std::min<std::uint64_t>(size, file_size_ - offset_);
    if (size == 0) return {};
    std::shared_ptr<void> mapping = host::map_file(file_.number(), offset_, size);
    if (!mapping) throw unmappable();
    window.mapping = std::move(mapping);
    offset_ += size;
    if (progress_) progress_(offset_, file_size_);
    return {static_cast<const char*>(window.mapping.get()), size};
  }
  void put_back(std::string_view end) override { offset_ -= end.size(); }

 private:
  Progress progress_;
  File file_;
  std::uint64_t file_size_ = 0;
  std::uint64_t offset_ = 0;
};

}  // namespace

std::unique_ptr<WindowSource> copy_windows(ByteSource& source) {
  return std::make_unique<CopiedWindows>(source);
}

std::unique_ptr<WindowSource> map_windows(const std::string& path, Progress progress) {
  return std::make_unique<MappedWindows>(path, std::move(progress));
}

}  // namespace frameowl
