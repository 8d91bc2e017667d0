#include "base/utf8_source.h"

#include <unicode/ucnv.h>

#include <array>

namespace frameowl {
namespace {

class ConvertedSource final : public ByteSource {
 public:
  ConvertedSource(std::unique_ptr<ByteSource> text, const char* encoding)
      : text_(std::move(text)), from_(ucnv_open(encoding, &status_)), to_(ucnv_open("UTF-8", &status_)) {}

  bool was_cut() const override { return text_->was_cut(); }

 private:
  std::size_t read_some(std::span<char> buffer) override {
    char* out = buffer.data();
    while (out == buffer.data()) {
      if (in_ == in_end_) in_end_ = (in_ = block_.data()) + text_->read(block_);
      const bool has_ended = in_ == in_end_;
      // A full buffer is its only error, since it marks what it cannot decode.
      status_ = U_ZERO_ERROR;
      ucnv_convertEx(to_.getAlias(), from_.getAlias(), &out, buffer.data() + buffer.size(), &in_, in_end_,
                     pivot_.data(), &pivot_from_, &pivot_to_, pivot_.data() + pivot_.size(), 0, 0, &status_);
      if (has_ended || U_FAILURE(status_) != 0) break;
    }
    return out - buffer.data();
  }

  std::unique_ptr<ByteSource> text_;
  UErrorCode status_ = U_ZERO_ERROR;
  icu::LocalUConverterPointer from_;
  icu::LocalUConverterPointer to_;
  std::array<char, std::size_t{32} << 10> block_ = {};
  const char* in_ = block_.data();
  const char* in_end_ = in_;
  std::array<UChar, 1024> pivot_ = {};
  UChar* pivot_from_ = pivot_.data();
  UChar* pivot_to_ = pivot_.data();
};

}  // namespace

std::unique_ptr<ByteSource> as_utf8(std::unique_ptr<ByteSource> text) {
  std::string mark(text->peek(5));
  std::int32_t size = 0;
  UErrorCode status = U_ZERO_ERROR;
  const char* const encoding =
      ucnv_detectUnicodeSignature(mark.data(), static_cast<std::int32_t>(mark.size()), &size, &status);
  if (encoding == nullptr) return text;
  text->read(std::span(mark).first(size));
  return std::make_unique<ConvertedSource>(std::move(text), encoding);
}

}  // namespace frameowl
