#include "devices/ios/codec/kdebug.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "devices/wire/bytes.h"

namespace frameowl::devices::ios {

static_assert(std::endian::native == std::endian::little && sizeof(kdebug::Record) == 56,
              "records are copied as they are");

std::vector<kdebug::Record> KdebugDecoder::feed(std::string_view bytes) {
  std::string joined = std::exchange(pending_, {});
  std::string_view rest = joined.empty() ? bytes : joined.append(bytes);
  if (ticks_per_second_ == 0 && rest.size() >= kKdebugHeaderSize) {
    read_header(rest);
    rest.remove_prefix(kKdebugHeaderSize);
  }
  for (; threads_to_come_ > 0 && rest.size() >= kKdebugThreadSize; --threads_to_come_) {
    threads_.push_back({load_le(rest.substr(0, 8)), static_cast<std::int32_t>(load_le(rest.substr(8, 4))),
                        std::string(up_to_nul(rest.substr(12, 20)))});
    rest.remove_prefix(kKdebugThreadSize);
  }
  std::vector<kdebug::Record> records;
  if (ticks_per_second_ != 0 && threads_to_come_ == 0) {
    const std::size_t skipped = std::min<std::uint64_t>(to_skip_, rest.size());
    to_skip_ -= skipped;
    rest.remove_prefix(skipped);
    records.reserve(rest.size() / kKdebugRecordSize);
    for (; rest.size() >= kKdebugRecordSize; rest.remove_prefix(kKdebugRecordSize)) {
      kdebug::Record& record = records.emplace_back();
      std::memcpy(static_cast<void*>(&record), rest.data(), sizeof record);
      // Zeros pad the table of threads to a page.
      if (record.ticks == 0 && record.id == 0) records.pop_back();
    }
  }
  pending_ = rest;
  return records;
}

std::vector<KdebugDecoder::ListedThread> KdebugDecoder::take_threads() { return std::exchange(threads_, {}); }

void KdebugDecoder::read_header(std::string_view header) {
  constexpr std::uint32_t kVersion3 = 0x55AA0300;
  constexpr std::uint64_t kMaxThreads = 1 << 17;
  const std::uint64_t magic = load_le(header.substr(0, 4));
  if (magic == kVersion3) bad_data(say("a kernel trace of version 3, which Frameowl cannot read"));
  const std::uint64_t threads = load_le(header.substr(4, 4));
  const std::uint64_t frequency = load_le(header.substr(24, 8));
  if (magic != kKdebugMagic || threads > kMaxThreads || frequency == 0)
    bad_data(say("a damaged kernel trace header"));
  ticks_per_second_ = frequency;
  threads_to_come_ = threads;
  to_skip_ = (kKdebugHeaderSize + threads * kKdebugThreadSize) % kKdebugRecordSize;
}

}  // namespace frameowl::devices::ios
