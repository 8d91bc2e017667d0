#include "import/systrace/compressed.h"

#include "base/inflate.h"
#include "base/text.h"
#include "import/systrace/reader.h"

namespace frameowl::systrace {
namespace {

// A terminal between atrace and the file puts `returns` carriage returns before each byte 0x0A.
class WithoutAddedReturns final : public ByteSource {
 public:
  WithoutAddedReturns(ByteSource& file, std::size_t returns) : file_(file), returns_(returns) {}

 private:
  std::size_t read_some(std::span<char> buffer) override {
    std::size_t kept = 0;
    for (std::size_t count = 0; kept == 0 && (count = file_.read(buffer)) > 0;) {
      // Looks past the block for the line feed that may belong to its last bytes.
      const std::string ahead = std::string(buffer.data(), count).append(file_.peek(returns_));
      for (std::size_t at = 0; at < count; ++at) {
        const bool is_added =
            ahead[at] == '\r' && std::string_view(ahead).substr(at, returns_ + 1).find('\n') != kNotFound;
        if (!is_added) buffer[kept++] = ahead[at];
      }
    }
    return kept;
  }

  ByteSource& file_;
  std::size_t returns_;
};

bool starts_zlib_stream(std::string_view bytes) {
  return bytes.size() >= 2 && bytes[0] == 0x78 && (0x7800 + static_cast<unsigned char>(bytes[1])) % 31 == 0;
}

}  // namespace

std::unique_ptr<ByteSource> open_compressed(ByteSource& file) {
  constexpr std::string_view kOpening = "TRACE:";
  const std::string_view head = file.peek(kHeadBytes);
  const std::size_t opening = head.find(kOpening);
  if (opening == kNotFound) return nullptr;
  std::string_view rest = head.substr(opening + kOpening.size());
  std::size_t returns = 0;
  while (returns < 2 && take_prefix(rest, "\r")) ++returns;
  if (!take_prefix(rest, "\n") || !starts_zlib_stream(rest)) return nullptr;
  std::string skipped(head.size() - rest.size(), '\0');
  file.read(skipped);
  return open_inflated(std::make_unique<WithoutAddedReturns>(file, returns));
}

}  // namespace frameowl::systrace
