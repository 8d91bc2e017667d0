#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "model/live/kernel_record.h"

// The kernel's trace stream, version 2: a header, a table of threads, then records of 64 bytes.
namespace frameowl::devices::ios {

constexpr std::uint32_t kKdebugMagic = 0x55AA0200;
constexpr std::size_t kKdebugHeaderSize = 288;
constexpr std::size_t kKdebugThreadSize = 32;
constexpr std::size_t kKdebugRecordSize = 64;

class KdebugDecoder {
 public:
  struct ListedThread {
    std::uint64_t id = 0;
    std::int64_t pid = 0;
    std::string process_name;
  };

  // Takes the stream cut anywhere, and gives the records that these bytes complete, in the stream's order.
  std::vector<kdebug::Record> feed(std::string_view bytes);

  // 0 until the header has come.
  std::uint64_t ticks_per_second() const { return ticks_per_second_; }
  // Those of the header's table that have come since the last call.
  std::vector<ListedThread> take_threads();

 private:
  void read_header(std::string_view header);

  std::string pending_;
  std::uint64_t threads_to_come_ = 0;
  std::uint64_t to_skip_ = 0;
  std::uint64_t ticks_per_second_ = 0;
  std::vector<ListedThread> threads_;
};

}  // namespace frameowl::devices::ios
