#include "base/utf8_source.h"

#include <array>
#include <boost/endian/buffers.hpp>
#include <boost/locale/encoding_utf.hpp>
#include <string>

namespace frameowl {
namespace {

// Converts a text of `Unit`s, each stored as a `Stored`, a block at a time.
template <class Unit, class Stored>
class ConvertedSource final : public ByteSource {
 public:
  explicit ConvertedSource(std::unique_ptr<ByteSource> text) : text_(std::move(text)) {}

  bool was_cut() const override { return text_->was_cut(); }

 private:
  std::size_t read_some(std::span<char> buffer) override {
    while (rest_.empty() && convert_block()) rest_ = converted_;
    const std::size_t count = rest_.copy(buffer.data(), buffer.size());
    rest_.remove_prefix(count);
    return count;
  }

  bool convert_block() {
    const std::size_t bytes = text_->read({reinterpret_cast<char*>(block_.data()), sizeof block_});
    for (const Stored& unit : std::span(block_).first(bytes / sizeof(Stored))) units_ += unit.value();
    // The first half of a surrogate pair waits for the second.
    const std::size_t whole =
        units_.size() - (!units_.empty() && (units_.back() & ~0x3FFU) == 0xD800 ? 1 : 0);
    converted_ = boost::locale::conv::utf_to_utf<char>(units_.data(), units_.data() + whole);
    units_.erase(0, whole);
    return bytes > 0;
  }

  std::unique_ptr<ByteSource> text_;
  std::array<Stored, std::size_t{16} << 10> block_ = {};
  std::basic_string<Unit> units_;
  std::string converted_;
  std::string_view rest_;
};

}  // namespace

std::unique_ptr<ByteSource> as_utf8(std::unique_ptr<ByteSource> text) {
  using namespace boost::endian;
  const auto take_mark = [&](std::string mark) {
    return text->peek(mark.size()) == mark && text->read(mark) > 0;
  };
  if (take_mark({"\xFF\xFE\0\0", 4}))
    return std::make_unique<ConvertedSource<char32_t, little_uint32_buf_t>>(std::move(text));
  if (take_mark({"\0\0\xFE\xFF", 4}))
    return std::make_unique<ConvertedSource<char32_t, big_uint32_buf_t>>(std::move(text));
  if (take_mark("\xFF\xFE"))
    return std::make_unique<ConvertedSource<char16_t, little_uint16_buf_t>>(std::move(text));
  if (take_mark("\xFE\xFF"))
    return std::make_unique<ConvertedSource<char16_t, big_uint16_buf_t>>(std::move(text));
  take_mark("\xEF\xBB\xBF");
  return text;
}

}  // namespace frameowl
