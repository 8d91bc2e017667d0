#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// The kernel's trace stream, version 2: a header, a table of threads, then records of 64 bytes.
namespace frameowl::devices::ios {

// A swap reached the panel.
constexpr std::uint32_t kSwapOnGlass = 0x31800344;
// A swap was programmed. Stands in where the other never comes; the two must not be mixed.
constexpr std::uint32_t kSwapProgrammed = 0x31800318;
// The kernel's buffer overflowed.
constexpr std::uint32_t kEventsLost = 0x07020008;

constexpr std::uint32_t kKdebugMagic = 0x55AA0200;
constexpr std::size_t kKdebugHeaderSize = 288;
constexpr std::size_t kKdebugThreadSize = 32;
constexpr std::size_t kKdebugRecordSize = 64;

struct KdebugRecord {
  std::uint64_t ticks = 0;
  // Its two lowest bits say whether the event begins (1) or ends (2).
  std::uint32_t id = 0;

  std::uint32_t event() const { return id & ~3U; }
  auto operator<=>(const KdebugRecord&) const = default;
};

class KdebugDecoder {
 public:
  // Takes the stream cut anywhere, and gives the records that these bytes complete, in the stream's order.
  std::vector<KdebugRecord> feed(std::string_view bytes);

  // 0 until the header has come.
  std::uint64_t ticks_per_second() const { return ticks_per_second_; }

 private:
  void read_header(std::string_view header);

  std::string pending_;
  std::uint64_t to_skip_ = 0;
  std::uint64_t ticks_per_second_ = 0;
};

}  // namespace frameowl::devices::ios
