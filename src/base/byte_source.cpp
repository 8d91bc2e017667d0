#include "base/byte_source.h"

#include "base/error.h"
#include "base/unit_text.h"

namespace frameowl {
namespace {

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
      throw Error(Error::Kind::kInput,
                  say("is larger than the limit of {}", size_text(static_cast<double>(limit))),
                  say("Check that this is the file you meant."));
    }
  }
  return bytes;
}

std::unique_ptr<ByteSource> open_memory(std::string_view bytes) {
  return std::make_unique<MemorySource>(bytes);
}

}  // namespace frameowl
