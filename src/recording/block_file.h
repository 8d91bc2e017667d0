#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/units.h"
#include "os/file.h"
#include "recording/packing.h"

// A file of blocks that is only ever appended to, so that any beginning of it is a whole, earlier state.
// docs/recording-file.md has the layout.
namespace frameowl::recording {

constexpr std::uint32_t kFormatVersion = 2;

// Stored by number.
enum class BlockKind : std::uint32_t { kInfo = 1, kEvents, kSeries, kTick, kMark, kAttachment, kBytes };

constexpr std::int64_t kFirstBlock = 24;
constexpr std::int64_t kBlockHeaderBytes = 40;

struct Block {
  BlockKind kind;
  // Of the latest tick, which may be this block.
  Nanos time = 0;
  std::int64_t offset = 0;
  std::int64_t end = 0;
  std::uint64_t checksum = 0;
};

bool starts_as_block_file(std::string_view head);

// Holds the file's lock, which tells a running recording from one whose recorder died.
class BlockWriter {
 public:
  // The file appears at the first flush, and never without what was appended by then.
  explicit BlockWriter(std::string path);

  // Returns the block's offset.
  std::int64_t append(BlockKind kind, Nanos time, std::string_view content);
  // What was appended now survives the death of the process, and soon that of the computer.
  void flush();
  // Flushes, and waits for the disk.
  void close();

 private:
  void create();
  void require(bool success) const;

  std::string path_;
  File file_;
  Packer packer_;
  std::uint64_t seed_ = 0;
  std::int64_t written_ = 0;
  std::string unwritten_;
  Nanos synced_at_ = 0;
};

// The file as long as it was when opened. For one thread.
class BlockReader {
 public:
  explicit BlockReader(std::string path);

  std::int64_t size() const { return size_; }
  // The process that wrote it.
  std::uint32_t writer() const { return writer_; }
  std::optional<Block> block_at(std::int64_t offset) const;
  // These pass over damaged headers, and over a block that the file's end cuts short.
  std::optional<Block> first_from(std::int64_t offset) const;
  std::optional<Block> last_before(std::int64_t offset) const;
  // Missing if it is damaged.
  std::optional<std::string> content(const Block& block) const;
  bool is_sound(const Block& block) const;
  // Fewer at the file's end. Valid until the next call.
  std::string_view bytes(std::int64_t offset, std::int64_t count) const;

 private:
  std::string path_;
  File file_;
  std::int64_t size_ = 0;
  std::uint32_t writer_ = 0;
  std::uint64_t seed_ = 0;
  mutable std::string window_;
  mutable std::int64_t window_offset_ = 0;
};

// Whether a BlockWriter of any process has it.
bool is_running(const std::string& path);

}  // namespace frameowl::recording
