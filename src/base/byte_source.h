#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace frameowl {

// Bytes that are read once, front to back: a file, a pipe, or the inside of an archive.
class ByteSource {
 public:
  virtual ~ByteSource() = default;

  // Fills `buffer`, or as much of it as the source still has, and returns that count.
  std::size_t read(std::span<char> buffer);

  // The next `count` bytes, or fewer at the end, left for read(). Valid until the next call.
  std::string_view peek(std::size_t count);

  // All that is left. Refuses more than `limit` bytes.
  std::string read_all(std::size_t limit);

  // True once a compressed stream has ended before its proper end.
  virtual bool was_cut() const { return false; }

 protected:
  // Reads at least one byte, or none at the end.
  virtual std::size_t read_some(std::span<char> buffer) = 0;

 private:
  std::size_t fill(std::span<char> buffer);

  std::string peeked_;
  std::size_t peeked_used_ = 0;
};

// `bytes` must outlive the source.
std::unique_ptr<ByteSource> open_memory(std::string_view bytes);

}  // namespace frameowl
