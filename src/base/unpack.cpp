#include "base/unpack.h"

#include <archive.h>
#include <archive_entry.h>

#include <exception>
#include <vector>

#include "base/error.h"
#include "base/inflate.h"

namespace frameowl {
namespace {

bool is_gzip(ByteSource& source) { return source.peek(2) == "\x1f\x8b"; }

bool is_packed(ByteSource& source) {
  constexpr std::size_t kTarMagicAt = 257;
  if (is_gzip(source)) return true;
  const std::string_view head = source.peek(kTarMagicAt + 5);
  return head.starts_with("PK\x03\x04") || head.starts_with("\x28\xb5\x2f\xfd") ||
         (head.size() > kTarMagicAt && head.substr(kTarMagicAt) == "ustar");
}

// Counts what is read. Around a layer of unpacking it holds that against the file's own count, so that
// nested archives share one limit.
class MeteredSource final : public ByteSource {
 public:
  MeteredSource(std::unique_ptr<ByteSource> inner, const MeteredSource* file)
      : inner_(std::move(inner)), file_(file) {}

  bool was_cut() const override { return inner_->was_cut(); }

 private:
  std::size_t read_some(std::span<char> buffer) override {
    const std::size_t count = inner_->read(buffer);
    bytes_ += count;
    if (file_ != nullptr) check_unpacked_size(file_->bytes_, bytes_);
    return count;
  }

  std::unique_ptr<ByteSource> inner_;
  const MeteredSource* file_;
  std::uint64_t bytes_ = 0;
};

// Folders, and what macOS adds to an archive.
bool is_clutter(archive_entry* entry) {
  const char* const path = archive_entry_pathname(entry);
  const std::string_view name = path != nullptr ? path : "";
  const std::string_view base = name.substr(name.rfind('/') + 1);
  return archive_entry_filetype(entry) != AE_IFREG || base.starts_with("._") || base == ".DS_Store";
}

class ArchiveSource final : public ByteSource {
 public:
  explicit ArchiveSource(std::unique_ptr<ByteSource> packed) : packed_(std::move(packed)) {
    archive_read_support_filter_zstd(archive_.get());
    archive_read_support_format_zip_streamable(archive_.get());
    archive_read_support_format_tar(archive_.get());
    archive_read_support_format_raw(archive_.get());
    archive_read_support_format_empty(archive_.get());
    if (archive_read_open(archive_.get(), this, nullptr, feed, nullptr) != ARCHIVE_OK) fail();
    ended_ = ended_ || !next_file();
  }

  bool was_cut() const override { return cut_ || packed_->was_cut(); }

 private:
  static la_ssize_t feed(archive* /*archive*/, void* self, const void** bytes) {
    auto& source = *static_cast<ArchiveSource*>(self);
    try {
      const std::size_t count = source.packed_->read(source.buffer_);
      source.input_ended_ = count == 0;
      *bytes = source.buffer_.data();
      return static_cast<la_ssize_t>(count);
    } catch (...) {  // Must not pass through the C library.
      source.input_error_ = std::current_exception();
      return -1;
    }
  }

  // An archive that fails for want of more input was cut, and what it gave so far is good.
  void fail() {
    if (input_error_) std::rethrow_exception(input_error_);
    if (!input_ended_) {
      const char* const reason = archive_error_string(archive_.get());
      throw Error(Error::Kind::kInput, say("cannot be unpacked: {}", reason != nullptr ? reason : "damaged"),
                  say("Copy or download it again, or unpack it yourself and give the file inside."));
    }
    cut_ = ended_ = true;
  }

  bool next_file() {
    archive_entry* entry = nullptr;
    int status = ARCHIVE_OK;
    while ((status = archive_read_next_header(archive_.get(), &entry)) == ARCHIVE_OK ||
           status == ARCHIVE_WARN) {
      if (!is_clutter(entry)) return true;
    }
    if (status != ARCHIVE_EOF) fail();
    return false;
  }

  std::size_t read_some(std::span<char> buffer) override {
    if (ended_) return 0;
    // A read that fails returns nothing, so small ones keep more of a cut file.
    const la_ssize_t count =
        archive_read_data(archive_.get(), buffer.data(), std::min(buffer.size(), kBlockSize));
    if (count < 0) {
      fail();
      return 0;
    }
    if (count == 0 && next_file()) {
      throw Error(Error::Kind::kInput, say("is an archive of several files"),
                  say("Unpack it, and give the one that you mean."));
    }
    ended_ = count == 0;
    return count;
  }

  static constexpr std::size_t kBlockSize = std::size_t{64} << 10;

  std::unique_ptr<ByteSource> packed_;
  std::vector<char> buffer_ = std::vector<char>(kBlockSize);
  std::unique_ptr<archive, decltype(&archive_read_free)> archive_{archive_read_new(), archive_read_free};
  std::exception_ptr input_error_;
  bool input_ended_ = false;
  bool ended_ = false;
  bool cut_ = false;
};

}  // namespace

void check_unpacked_size(std::uint64_t packed, std::uint64_t unpacked) {
  if (unpacked > kMaxUnpackedBytes ||
      (unpacked > kUnpackRatioAppliesFrom && unpacked > packed * kMaxUnpackRatio)) {
    throw Error(Error::Kind::kInput,
                say("unpacks to more than the limit: {} times its size, or {} GiB", kMaxUnpackRatio,
                    kMaxUnpackedBytes >> 30),
                say("If you trust the file, unpack it yourself and give the result."));
  }
}

std::unique_ptr<ByteSource> unpack(std::unique_ptr<ByteSource> source) {
  if (!is_packed(*source)) return source;
  auto metered_file = std::make_unique<MeteredSource>(std::move(source), nullptr);
  const MeteredSource* const file = metered_file.get();
  source = std::move(metered_file);
  for (int depth = 0; is_packed(*source); ++depth) {
    if (depth == kMaxArchiveNesting) {
      throw Error(Error::Kind::kInput, say("has archives nested more than {} deep", kMaxArchiveNesting),
                  say("Unpack it yourself, and give the file inside."));
    }
    source = is_gzip(*source) ? open_inflated(std::move(source))
                              : std::make_unique<ArchiveSource>(std::move(source));
    source = std::make_unique<MeteredSource>(std::move(source), file);
  }
  return source;
}

}  // namespace frameowl
