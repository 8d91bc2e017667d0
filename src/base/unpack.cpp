#include "base/unpack.h"

#include "base/archives.h"
#include "base/error.h"
#include "base/inflate.h"

namespace frameowl {
namespace {

using Opener = std::unique_ptr<ByteSource> (*)(std::unique_ptr<ByteSource>);

// Null for what is not packed.
Opener opener_of(ByteSource& source) {
  constexpr std::size_t kTarMagicAt = 257;
  if (source.peek(2) == "\x1f\x8b") return open_inflated;
  const std::string_view head = source.peek(kTarMagicAt + 5);
  if (head.starts_with("PK\x03\x04")) return open_zip;
  if (head.starts_with("\x28\xb5\x2f\xfd")) return open_zstd;
  return head.size() > kTarMagicAt && head.substr(kTarMagicAt) == "ustar" ? open_tar : nullptr;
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
  if (opener_of(*source) == nullptr) return source;
  auto metered_file = std::make_unique<MeteredSource>(std::move(source), nullptr);
  const MeteredSource* const file = metered_file.get();
  source = std::move(metered_file);
  for (int depth = 0; const Opener open = opener_of(*source); ++depth) {
    if (depth == kMaxArchiveNesting) {
      throw Error(Error::Kind::kInput, say("has archives nested more than {} deep", kMaxArchiveNesting),
                  say("Unpack it yourself, and give the file inside."));
    }
    source = std::make_unique<MeteredSource>(open(std::move(source)), file);
  }
  return source;
}

}  // namespace frameowl
