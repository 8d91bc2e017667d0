#include "base/archives.h"

#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <cstdint>
#include <new>
#include <optional>
#include <string>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "base/unpack.h"

namespace frameowl {
namespace {

constexpr std::size_t kPackedBlock = std::size_t{64} << 10;

[[noreturn]] void cannot_unpack(const Message& reason) {
  throw Error(Error::Kind::kInput, say("cannot be unpacked: {}", reason),
              say("Copy or download it again, or unpack it yourself and give the file inside."));
}

std::uint64_t big_endian(std::string_view bytes) {
  std::uint64_t value = 0;
  for (const char byte : bytes) value = value << 8 | static_cast<std::uint8_t>(byte);
  return value;
}

std::uint64_t little_endian(std::string_view bytes, std::size_t at, std::size_t size) {
  const std::string_view field = bytes.substr(at, size);
  return big_endian(std::string(field.rbegin(), field.rend()));
}

// Reads from a packed source that may end early. What it gave until then is good.
class Unpacker : public ByteSource {
 public:
  explicit Unpacker(std::unique_ptr<ByteSource> packed) : packed_(std::move(packed)) {}

  bool was_cut() const override { return cut_ || packed_->was_cut(); }

 protected:
  // What comes next: `wanted` bytes or more, unless the source ends first.
  std::string_view ahead(std::size_t wanted = 1) {
    if (block_.size() - used_ < wanted) {
      block_.erase(0, std::exchange(used_, 0));
      const std::size_t held = block_.size();
      block_.resize(wanted + kPackedBlock);
      block_.resize(held + packed_->read(std::span(block_).subspan(held)));
    }
    return std::string_view(block_).substr(used_);
  }

  void pass(std::size_t count) { used_ += count; }

  std::optional<std::string> take(std::size_t count) {
    std::string bytes(ahead(count).substr(0, count));
    pass(bytes.size());
    cut_ = cut_ || bytes.size() < count;
    return cut_ ? std::nullopt : std::optional(std::move(bytes));
  }

  // Copies some of the `left` bytes that come next.
  std::size_t copy(std::span<char> buffer, std::uint64_t& left) {
    if (left == 0) return 0;
    const std::size_t count = ahead().copy(buffer.data(), std::min<std::uint64_t>(buffer.size(), left));
    pass(count);
    left -= count;
    cut_ = count == 0;
    return count;
  }

  bool cut_ = false;

 private:
  std::unique_ptr<ByteSource> packed_;
  std::string block_;
  std::size_t used_ = 0;
};

class ZstdSource final : public Unpacker {
 public:
  using Unpacker::Unpacker;

 private:
  std::size_t read_some(std::span<char> buffer) override {
    if (!stream_) throw std::bad_alloc();
    ZSTD_outBuffer out{buffer.data(), buffer.size(), 0};
    while (out.pos == 0 && !cut_) {
      const std::string_view bytes = ahead();
      if (bytes.empty() && frame_ended_) break;
      ZSTD_inBuffer in{bytes.data(), bytes.size(), 0};
      const std::size_t status = ZSTD_decompressStream(stream_.get(), &out, &in);
      if (ZSTD_isError(status) != 0) cannot_unpack(ZSTD_getErrorName(status));
      pass(in.pos);
      frame_ended_ = status == 0;
      cut_ = bytes.empty() && out.pos == 0 && !frame_ended_;
    }
    return out.pos;
  }

  std::unique_ptr<ZSTD_DStream, decltype(&ZSTD_freeDStream)> stream_{ZSTD_createDStream(), ZSTD_freeDStream};
  bool frame_ended_ = false;
};

class OneFileArchive : public Unpacker {
 public:
  using Unpacker::Unpacker;

 protected:
  // Starts the next entry, and gives its path, which is empty or ends in a slash if it is no file.
  virtual std::optional<std::string> next_entry() = 0;
  // Gives nothing once, at the entry's end.
  virtual std::size_t read_entry(std::span<char> buffer) = 0;

 private:
  bool next_file() {
    std::string skipped(kPackedBlock, '\0');
    std::uint64_t skipped_bytes = 0;
    while (!cut_) {
      const std::optional<std::string> path = next_entry();
      if (!path) break;
      const std::string name = path->substr(path->find_last_of("/\\") + 1);
      if (!name.empty() && !name.starts_with("._") && name != ".DS_Store") return true;
      while (const std::size_t count = read_entry(skipped)) check_unpacked_size(0, skipped_bytes += count);
    }
    return false;
  }

  std::size_t read_some(std::span<char> buffer) final {
    if (!std::exchange(started_, true)) ended_ = !next_file();
    if (ended_) return 0;
    const std::size_t count = read_entry(buffer.first(std::min(buffer.size(), kPackedBlock)));
    ended_ = count == 0;
    if (ended_ && next_file()) {
      throw Error(Error::Kind::kInput, say("is an archive of several files"),
                  say("Unpack it, and give the one that you mean."));
    }
    return count;
  }

  bool started_ = false;
  bool ended_ = false;
};

// Goes by the header in front of each entry, since the directory at the end may be far off or missing.
class ZipSource final : public OneFileArchive {
 public:
  explicit ZipSource(std::unique_ptr<ByteSource> packed) : OneFileArchive(std::move(packed)) {
    if (inflateInit2(&stream_, -MAX_WBITS) != Z_OK) throw std::bad_alloc();
  }
  ZipSource(const ZipSource&) = delete;
  ZipSource& operator=(const ZipSource&) = delete;
  ~ZipSource() override { inflateEnd(&stream_); }

 private:
  static constexpr std::string_view kEntry = "PK\x03\x04";
  static constexpr std::string_view kDirectory = "PK\x01\x02";
  static constexpr std::string_view kTrailer = "PK\x07\x08";

  std::optional<std::string> next_entry() override {
    // Writers differ in how long they make a trailer, so the next header is searched for.
    constexpr std::size_t kLongestTrailer = 24;
    const std::string_view next = ahead(kLongestTrailer + 4).substr(0, kLongestTrailer + 4);
    std::size_t at = 0;
    while (at < next.size() && next.substr(at, 4) != kEntry && next.substr(at, 4) != kDirectory) at += 4;
    if (at >= next.size() && next.size() > kLongestTrailer) cannot_unpack(say("a header is damaged"));
    if (at >= next.size() || next.substr(at, 4) == kDirectory) return std::nullopt;
    pass(at);

    const std::optional<std::string> header = take(30);
    if (!header) return std::nullopt;
    std::optional<std::string> path = take(little_endian(*header, 26, 2));
    const std::optional<std::string> extras = take(little_endian(*header, 28, 2));
    if (!extras) return std::nullopt;
    const std::uint64_t flags = little_endian(*header, 6, 2);
    const std::uint64_t method = little_endian(*header, 8, 2);
    if ((flags & 1) != 0) cannot_unpack(say("it needs a password"));
    if (method != 0 && method != Z_DEFLATED) cannot_unpack(say("its zip method is not Deflate"));
    has_trailer_ = (flags & 8) != 0;
    is_deflated_ = method == Z_DEFLATED;
    stated_crc_ = little_endian(*header, 14, 4);
    left_ = little_endian(*header, 22, 4);
    if (left_ == UINT32_MAX) left_ = zip64_size(*extras);
    crc_ = size_ = 0;
    inflated_all_ = false;
    inflateReset(&stream_);
    return path;
  }

  static std::uint64_t zip64_size(std::string_view extras) {
    while (extras.size() >= 12 && little_endian(extras, 0, 2) != 1)
      extras.remove_prefix(std::min<std::size_t>(extras.size(), 4 + little_endian(extras, 2, 2)));
    if (extras.size() < 12) cannot_unpack(say("a header is damaged"));
    return little_endian(extras, 4, 8);
  }

  std::size_t read_entry(std::span<char> buffer) override {
    const std::size_t count =
        is_deflated_ ? read_deflated(buffer) : (has_trailer_ ? read_to_trailer(buffer) : copy(buffer, left_));
    crc_ = crc32(crc_, reinterpret_cast<const Bytef*>(buffer.data()), count);
    size_ += count;
    if (count > 0 || cut_) return count;
    if (has_trailer_) {
      if (ahead(4).starts_with(kTrailer)) pass(4);
      const std::optional<std::string> trailer = take(12);
      if (!trailer) return 0;
      stated_crc_ = little_endian(*trailer, 0, 4);
    }
    if (crc_ != stated_crc_) cannot_unpack(say("its checksum is wrong"));
    return 0;
  }

  std::size_t read_deflated(std::span<char> buffer) {
    stream_.next_out = reinterpret_cast<Bytef*>(buffer.data());
    stream_.avail_out = buffer.size();
    while (!inflated_all_ && !cut_ && stream_.avail_out == buffer.size()) {
      const std::string_view bytes = ahead();
      stream_.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(bytes.data()));
      stream_.avail_in = bytes.size();
      const int status = inflate(&stream_, Z_NO_FLUSH);
      pass(bytes.size() - stream_.avail_in);
      inflated_all_ = status == Z_STREAM_END;
      cut_ = status == Z_BUF_ERROR;
      if (!inflated_all_ && !cut_ && status != Z_OK)
        cannot_unpack(stream_.msg != nullptr ? stream_.msg : "damaged");
    }
    return buffer.size() - stream_.avail_out;
  }

  // An entry that was stored into a pipe has no size in front. It ends at the trailer that has its size.
  std::size_t read_to_trailer(std::span<char> buffer) {
    const std::string_view bytes = ahead(16);
    if (bytes.size() >= 16 && bytes.starts_with(kTrailer) &&
        little_endian(bytes, 8, 4) == (size_ & UINT32_MAX))
      return 0;
    std::uint64_t before_next = bytes.substr(0, buffer.size()).find(kTrailer.front(), 1);
    return copy(buffer, before_next);
  }

  z_stream stream_ = {};
  bool has_trailer_ = false;
  bool is_deflated_ = false;
  bool inflated_all_ = false;
  std::uint64_t stated_crc_ = 0;
  std::uint64_t crc_ = 0;
  std::uint64_t size_ = 0;
  std::uint64_t left_ = 0;
};

class TarSource final : public OneFileArchive {
 public:
  using OneFileArchive::OneFileArchive;

 private:
  static constexpr std::size_t kRecord = 512;

  // In octal, or in binary after a set top bit.
  static std::uint64_t number(std::string_view field) {
    if ((field.front() & 0x80) != 0) return big_endian(field.substr(1));
    return leading_number<std::uint64_t>(trim_front(field), 8).value_or(0);
  }

  static bool is_sound(std::string header) {
    const std::uint64_t stated = number(std::string_view(header).substr(148, 8));
    header.replace(148, 8, 8, ' ');
    std::uint64_t sum = 0;
    for (const char byte : header) sum += static_cast<std::uint8_t>(byte);
    return sum == stated;
  }

  static std::optional<std::string_view> pax_value(std::string_view records, const std::string& key) {
    const std::size_t at = records.find(' ' + key + '=');
    if (at == kNotFound) return std::nullopt;
    records.remove_prefix(at + key.size() + 2);
    return take_line(records);
  }

  std::optional<std::string> next_entry() override {
    // What does not fit an entry's header is in entries before it.
    std::string long_path;
    std::string pax;
    while (take(-size_ % kRecord) && !ahead().empty()) {
      const std::optional<std::string> header = take(kRecord);
      if (!header || header->find_first_not_of('\0') == kNotFound) break;
      if (!is_sound(*header)) cannot_unpack(say("a header is damaged"));
      const char type = (*header)[156];
      size_ = number(std::string_view(*header).substr(124, 12));
      if (type == 'L' || type == 'x') {
        if (size_ > std::size_t{8} << 20) cannot_unpack(say("a header is damaged"));
        (type == 'L' ? long_path : pax) = take(size_).value_or("");
        continue;
      }
      if (type == 'S' || contains(pax, " GNU.sparse.")) cannot_unpack(say("it holds a sparse file"));
      left_ = size_ = leading_number<std::uint64_t>(pax_value(pax, "size").value_or("")).value_or(size_);
      if (type != '0' && type != '\0' && type != '7') return "";
      const std::string path(
          pax_value(pax, "path").value_or(long_path.empty() ? header->substr(0, 100) : long_path));
      return path.substr(0, path.find('\0'));
    }
    // A gzip around it is checked only at its end.
    for (std::string_view rest = ahead(); !rest.empty(); rest = ahead()) pass(rest.size());
    return std::nullopt;
  }

  std::size_t read_entry(std::span<char> buffer) override { return copy(buffer, left_); }

  std::uint64_t size_ = 0;
  std::uint64_t left_ = 0;
};

}  // namespace

std::unique_ptr<ByteSource> open_zstd(std::unique_ptr<ByteSource> packed) {
  return std::make_unique<ZstdSource>(std::move(packed));
}

std::unique_ptr<ByteSource> open_zip(std::unique_ptr<ByteSource> packed) {
  return std::make_unique<ZipSource>(std::move(packed));
}

std::unique_ptr<ByteSource> open_tar(std::unique_ptr<ByteSource> packed) {
  return std::make_unique<TarSource>(std::move(packed));
}

}  // namespace frameowl
