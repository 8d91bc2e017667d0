#include "recording/block_file.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <filesystem>

#include "base/clock.h"
#include "os/output_file.h"
#include "os/program.h"
#include "os/system_reason.h"
#include "recording/errors.h"

namespace frameowl::recording {
namespace {

constexpr std::string_view kFileMagic("\211FOwl\r\n\0", 8);
constexpr std::string_view kBlockMagic("\211Blk");
constexpr std::size_t kMostUnwrittenBytes = std::size_t{1} << 20;
constexpr std::int64_t kWindowBytes = 64 << 10;
constexpr Nanos kSyncPeriod = 400 * kMillisecond;

struct FileHeader {
  std::array<char, 8> magic;
  std::uint32_t version;
  std::uint32_t writer;
  std::int64_t created;
};

struct BlockHeader {
  std::array<char, 4> magic;
  BlockKind kind = BlockKind::kInfo;
  std::int64_t size;
  Nanos time;
  std::uint64_t content_checksum;
  std::uint64_t checksum;
};

static_assert(std::endian::native == std::endian::little && sizeof(FileHeader) == kFirstBlock &&
              sizeof(BlockHeader) == kBlockHeaderBytes);

template <class Header>
std::string_view bytes_of(const Header& header) {
  return {reinterpret_cast<const char*>(&header), sizeof header};
}

std::uint64_t checksum_of(std::string_view bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

// It holds only in this file and at this place, so no block of another recording is ever taken for one.
std::uint64_t checksum_of(const BlockHeader& header, std::uint64_t seed, std::int64_t offset) {
  return XXH3_64bits_withSeed(&header, offsetof(BlockHeader, checksum), seed + offset);
}

// Screenshots are packed already, and packing a trace would hold up the recorder.
bool is_packed(BlockKind kind) { return kind != BlockKind::kBytes; }

Error overwritten(const std::string& path) {
  return {Error::Kind::kOutput, say("cannot write {}: another program has written to it", path),
          say("Record again, to a file that nothing else uses.")};
}

Error moved(const std::string& path) {
  return {Error::Kind::kOutput, say("cannot write {}: it was moved or deleted meanwhile", path),
          say("If it was moved, read it under its new name. Otherwise record again.")};
}

}  // namespace

bool starts_as_block_file(std::string_view head) { return head.starts_with(kFileMagic); }

bool is_running(const std::string& path) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) return false;
  const File file(path, File::Mode::kRead);
  std::array<char, kFileMagic.size()> head = {};
  return file && file.read_at(0, head) && starts_as_block_file({head.data(), head.size()}) &&
         !file.try_lock(File::Lock::kShared);
}

BlockWriter::BlockWriter(std::string path) : path_(std::move(path)), synced_at_(steady_now()) {
  FileHeader header{{}, kFormatVersion, static_cast<std::uint32_t>(process_id()), steady_now()};
  std::ranges::copy(kFileMagic, header.magic.begin());
  unwritten_ = bytes_of(header);
  seed_ = checksum_of(unwritten_);
}

std::int64_t BlockWriter::append(BlockKind kind, Nanos time, std::string_view content) {
  if (is_packed(kind)) content = packer_.pack(content);
  const std::int64_t offset = written_ + std::ssize(unwritten_);
  BlockHeader header{{}, kind, std::ssize(content), time, checksum_of(content), 0};
  std::ranges::copy(kBlockMagic, header.magic.begin());
  header.checksum = checksum_of(header, seed_, offset);
  unwritten_.append(bytes_of(header)).append(content);
  if (unwritten_.size() > kMostUnwrittenBytes) {
    flush();
    unwritten_.shrink_to_fit();
  }
  return offset;
}

void BlockWriter::create() {
  write_output(path_, unwritten_);
  File file(path_, File::Mode::kAppend);
  std::array<char, kFirstBlock> head = {};
  require(file && file.read_at(0, head));
  // Two recorders may have begun at the same moment.
  if (checksum_of({head.data(), head.size()}) != seed_) throw overwritten(path_);
  file.lock(File::Lock::kExclusive);
  file_ = std::move(file);
  written_ = std::ssize(std::exchange(unwritten_, {}));
}

void BlockWriter::flush() {
  if (!file_) create();
  if (file_.is_removed()) throw moved(path_);
  if (file_.size() != static_cast<std::uint64_t>(written_)) throw overwritten(path_);
  const std::size_t count = file_.append(unwritten_);
  written_ += static_cast<std::int64_t>(count);
  require(unwritten_.erase(0, count).empty());
  if (steady_now() - synced_at_ < kSyncPeriod) return;
  require(file_.sync());
  synced_at_ = steady_now();
}

void BlockWriter::close() {
  flush();
  require(file_.sync());
  // A child that has not yet started its program shares the descriptor, and would keep the lock.
  file_.unlock();
  std::error_code ignored;
  if (!std::filesystem::exists(path_, ignored)) throw moved(path_);
}

void BlockWriter::require(bool success) const {
  if (success) return;
  const Message cause = system_reason();
  throw Error(Error::Kind::kOutput, say("cannot write {}: {}", path_, cause),
              say("The recording has stopped; what it had saved can still be read. Make room on the disk, or "
                  "record to another."));
}

BlockReader::BlockReader(std::string path) : path_(std::move(path)), file_(path_, File::Mode::kRead) {
  const std::optional<std::uint64_t> size = file_ ? file_.size() : std::nullopt;
  if (!size) throw unreadable(path_, system_reason());
  size_ = static_cast<std::int64_t>(*size);
  FileHeader header{};
  if (bytes(0, kFirstBlock).copy(reinterpret_cast<char*>(&header), sizeof header) != sizeof header) {
    throw damaged(path_, say("it lacks its beginning"));
  }
  if (header.version != kFormatVersion) throw unknown_version(path_, header.version, kFormatVersion);
  writer_ = header.writer;
  seed_ = checksum_of(bytes_of(header));
}

std::string_view BlockReader::bytes(std::int64_t offset, std::int64_t count) const {
  count = std::min(count, size_ - offset);
  if (offset < 0 || count <= 0) return {};
  if (offset < window_offset_ || offset + count > window_offset_ + std::ssize(window_)) {
    window_offset_ = offset;
    window_.resize(std::min(std::max(count, kWindowBytes), size_ - offset));
    if (const std::optional<std::size_t> got = file_.read_at(offset, window_); got != window_.size()) {
      window_.clear();
      throw unreadable(path_, got ? say("it was replaced meanwhile") : system_reason());
    }
  }
  return std::string_view(window_).substr(offset - window_offset_, count);
}

std::optional<Block> BlockReader::block_at(std::int64_t offset) const {
  BlockHeader header{};
  if (bytes(offset, kBlockHeaderBytes).copy(reinterpret_cast<char*>(&header), sizeof header) !=
          sizeof header ||
      header.checksum != checksum_of(header, seed_, offset) || header.size < 0 ||
      header.size > size_ - offset - kBlockHeaderBytes || header.time < 0 || header.time > kMaxTime / 2) {
    return std::nullopt;
  }
  return Block{header.kind, header.time, offset, offset + kBlockHeaderBytes + header.size,
               header.content_checksum};
}

std::optional<Block> BlockReader::first_from(std::int64_t offset) const {
  constexpr std::int64_t kStep = 1024;
  while (offset >= 0 && offset < size_) {
    if (const std::optional<Block> block = block_at(offset)) return block;
    const std::size_t next = bytes(offset + 1, kStep + std::ssize(kBlockMagic)).find(kBlockMagic);
    offset += 1 + (next == std::string_view::npos ? kStep : static_cast<std::int64_t>(next));
  }
  return std::nullopt;
}

std::optional<Block> BlockReader::last_before(std::int64_t offset) const {
  while (offset > kFirstBlock) {
    // Whole windows, so that going back through a file reads each part once.
    const std::int64_t from = (offset - 1) / kWindowBytes * kWindowBytes;
    const std::size_t found =
        bytes(from, kWindowBytes + kBlockHeaderBytes).rfind(kBlockMagic, offset - 1 - from);
    offset = found == std::string_view::npos ? from : from + static_cast<std::int64_t>(found);
    if (const std::optional<Block> block = block_at(offset)) return block;
  }
  return std::nullopt;
}

bool BlockReader::is_sound(const Block& block) const {
  const std::int64_t start = block.offset + kBlockHeaderBytes;
  return checksum_of(bytes(start, block.end - start)) == block.checksum;
}

std::optional<std::string> BlockReader::content(const Block& block) const {
  if (!is_sound(block)) return std::nullopt;
  const std::int64_t start = block.offset + kBlockHeaderBytes;
  const std::string_view stored = bytes(start, block.end - start);
  return is_packed(block.kind) ? unpacked(stored) : std::string(stored);
}

}  // namespace frameowl::recording
