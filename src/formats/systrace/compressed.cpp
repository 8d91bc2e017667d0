#include "formats/systrace/compressed.h"

#include <zlib.h>

#include <new>

#include "base/error.h"
#include "base/unpack.h"
#include "formats/systrace/reader.h"
#include "formats/systrace/text.h"

namespace frameowl::systrace {
namespace {

class InflatedSource final : public ByteSource {
 public:
  // A terminal between atrace and the file puts `returns` carriage returns before each byte 0x0A.
  InflatedSource(ByteSource& file, std::size_t returns) : file_(file), returns_(returns) {
    if (inflateInit(&stream_) != Z_OK) throw std::bad_alloc();
  }
  InflatedSource(const InflatedSource&) = delete;
  InflatedSource& operator=(const InflatedSource&) = delete;
  ~InflatedSource() override { inflateEnd(&stream_); }

  bool was_cut() const override { return cut_; }

 private:
  static constexpr std::size_t kBlockSize = std::size_t{64} << 10;

  std::size_t read_some(std::span<char> buffer) override {
    const auto room = static_cast<uInt>(std::min(buffer.size(), kBlockSize));
    stream_.next_out = reinterpret_cast<Bytef*>(buffer.data());
    stream_.avail_out = room;
    while (!ended_ && stream_.avail_out == room) {
      if (stream_.avail_in == 0) refill();
      const int status = inflate(&stream_, Z_NO_FLUSH);
      cut_ = status == Z_BUF_ERROR;
      ended_ = cut_ || status == Z_STREAM_END;
      if (!ended_ && status != Z_OK) {
        throw Error(Error::Kind::kInput, "is compressed atrace output that is damaged",
                    "Record again with `atrace -z -o FILE` on the phone, and fetch the file with adb pull.");
      }
    }
    check_unpacked_size(stream_.total_in, stream_.total_out);
    return room - stream_.avail_out;
  }

  void refill() {
    block_.resize(kBlockSize);
    block_.resize(file_.read(block_));
    std::size_t size = block_.size();
    if (returns_ > 0) size = remove_added_returns();
    stream_.next_in = reinterpret_cast<Bytef*>(block_.data());
    stream_.avail_in = size;
  }

  // Looks past the block for the line feed that may belong to its last bytes.
  std::size_t remove_added_returns() {
    const std::string ahead = block_ + std::string(file_.peek(returns_));
    std::size_t kept = 0;
    for (std::size_t at = 0; at < block_.size(); ++at) {
      const std::size_t feed = std::string_view(ahead).substr(at, returns_ + 1).find('\n');
      if (ahead[at] != '\r' || feed == kNotFound) block_[kept++] = ahead[at];
    }
    return kept;
  }

  ByteSource& file_;
  std::size_t returns_;
  std::string block_;
  z_stream stream_ = {};
  bool ended_ = false;
  bool cut_ = false;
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
  return std::make_unique<InflatedSource>(file, returns);
}

}  // namespace frameowl::systrace
