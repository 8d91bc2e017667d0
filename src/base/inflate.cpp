#include "base/inflate.h"

#include <zlib.h>

#include <new>
#include <vector>

#include "base/error.h"
#include "base/unpack.h"

namespace frameowl {
namespace {

class InflatedSource final : public ByteSource {
 public:
  explicit InflatedSource(std::unique_ptr<ByteSource> packed) : packed_(std::move(packed)) {
    constexpr int kEitherHeader = 32;
    if (inflateInit2(&stream_, MAX_WBITS + kEitherHeader) != Z_OK) throw std::bad_alloc();
  }
  InflatedSource(const InflatedSource&) = delete;
  InflatedSource& operator=(const InflatedSource&) = delete;
  ~InflatedSource() override { inflateEnd(&stream_); }

  bool was_cut() const override { return cut_ || packed_->was_cut(); }

 private:
  static constexpr std::size_t kBlockSize = std::size_t{64} << 10;

  std::size_t read_some(std::span<char> buffer) override {
    const auto room = static_cast<uInt>(std::min(buffer.size(), kBlockSize));
    stream_.next_out = reinterpret_cast<Bytef*>(buffer.data());
    stream_.avail_out = room;
    while (!ended_ && stream_.avail_out == room) {
      refill();
      const int status = inflate(&stream_, Z_NO_FLUSH);
      cut_ = status == Z_BUF_ERROR;
      ended_ = cut_ || (status == Z_STREAM_END && !starts_next_member());
      if (!cut_ && status != Z_OK && status != Z_STREAM_END) {
        throw Error(Error::Kind::kInput,
                    say("cannot be unpacked: {}", stream_.msg != nullptr ? stream_.msg : "damaged"),
                    say("Copy it again as binary (adb pull, not adb shell), or record it again."));
      }
    }
    unpacked_bytes_ += room - stream_.avail_out;
    check_unpacked_size(packed_bytes_, unpacked_bytes_);
    return room - stream_.avail_out;
  }

  void refill() {
    if (stream_.avail_in > 0) return;
    stream_.avail_in = packed_->read(block_);
    stream_.next_in = reinterpret_cast<Bytef*>(block_.data());
    packed_bytes_ += stream_.avail_in;
  }

  // Gzip files can be joined with cat.
  bool starts_next_member() {
    refill();
    return stream_.avail_in > 0 && *stream_.next_in == 0x1F && inflateReset(&stream_) == Z_OK;
  }

  std::unique_ptr<ByteSource> packed_;
  std::vector<char> block_ = std::vector<char>(kBlockSize);
  z_stream stream_ = {};
  std::uint64_t packed_bytes_ = 0;
  std::uint64_t unpacked_bytes_ = 0;
  bool ended_ = false;
  bool cut_ = false;
};

}  // namespace

std::unique_ptr<ByteSource> open_inflated(std::unique_ptr<ByteSource> packed) {
  return std::make_unique<InflatedSource>(std::move(packed));
}

}  // namespace frameowl
