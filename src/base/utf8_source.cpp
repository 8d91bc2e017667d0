#include "base/utf8_source.h"

#include <iconv.h>

#include <array>
#include <cerrno>
#include <cstdint>

#include "base/error.h"

namespace frameowl {
namespace {

class Utf16Source final : public ByteSource {
 public:
  explicit Utf16Source(std::unique_ptr<ByteSource> text)
      : text_(std::move(text)), converter_(iconv_open("UTF-8", "UTF-16")) {
    if (reinterpret_cast<std::intptr_t>(converter_) == -1) throw undecodable();
  }
  Utf16Source(const Utf16Source&) = delete;
  Utf16Source& operator=(const Utf16Source&) = delete;
  ~Utf16Source() override { iconv_close(converter_); }

  bool was_cut() const override { return text_->was_cut(); }

 private:
  static constexpr std::size_t kBlockSize = std::size_t{32} << 10;

  static Error undecodable() {
    return {Error::Kind::kInput, "starts like UTF-16 text, but cannot be decoded as that",
            "PowerShell's > spoils binary data: write the file on the phone, and fetch it with adb pull."};
  }

  std::size_t read_some(std::span<char> buffer) override {
    if (ready_.empty()) convert_block();
    const std::size_t count = ready_.copy(buffer.data(), buffer.size());
    ready_.remove_prefix(count);
    return count;
  }

  // Half a character at the block's end stays in the source.
  void convert_block() {
    std::string block(text_->peek(kBlockSize));
    char* in = block.data();
    std::size_t in_left = block.size();
    char* out = converted_.data();
    std::size_t out_left = converted_.size();
    if (iconv(converter_, &in, &in_left, &out, &out_left) == SIZE_MAX && errno != EINVAL) throw undecodable();
    text_->read({block.data(), block.size() - in_left});
    ready_ = {converted_.data(), out};
  }

  std::unique_ptr<ByteSource> text_;
  iconv_t converter_;
  std::array<char, 2 * kBlockSize> converted_ = {};
  std::string_view ready_;
};

}  // namespace

std::unique_ptr<ByteSource> as_utf8(std::unique_ptr<ByteSource> text) {
  const std::string_view mark = text->peek(3);
  if (mark.starts_with("\xff\xfe") || mark.starts_with("\xfe\xff")) {
    return std::make_unique<Utf16Source>(std::move(text));
  }
  if (std::array<char, 3> skipped = {}; mark == "\xef\xbb\xbf") text->read(skipped);
  return text;
}

}  // namespace frameowl
