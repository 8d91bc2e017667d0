#include "devices/ios/codec/kdebug.h"

#include "devices/wire/bytes.h"

namespace frameowl::devices::ios {

std::vector<KdebugRecord> KdebugDecoder::feed(std::string_view bytes) {
  std::string joined = std::move(pending_);
  pending_.clear();
  std::string_view rest = joined.empty() ? bytes : joined.append(bytes);
  if (ticks_per_second_ == 0) {
    if (rest.size() < kKdebugHeaderSize) {
      pending_ = rest;
      return {};
    }
    read_header(rest);
  }
  const std::size_t skipped = std::min<std::uint64_t>(to_skip_, rest.size());
  to_skip_ -= skipped;
  rest.remove_prefix(skipped);

  std::vector<KdebugRecord> records;
  for (; rest.size() >= kKdebugRecordSize; rest.remove_prefix(kKdebugRecordSize)) {
    const KdebugRecord record{load_le(rest.substr(0, 8)),
                              static_cast<std::uint32_t>(load_le(rest.substr(48, 4)))};
    // Zeros pad the table of threads to a page.
    if (record != KdebugRecord()) records.push_back(record);
  }
  pending_ = rest;
  return records;
}

void KdebugDecoder::read_header(std::string_view header) {
  constexpr std::uint32_t kVersion3 = 0x55AA0300;
  constexpr std::uint64_t kMaxThreads = 1 << 20;
  const std::uint64_t magic = load_le(header.substr(0, 4));
  if (magic == kVersion3) bad_data(say("a kernel trace of version 3, which Frameowl cannot read"));
  const std::uint64_t threads = load_le(header.substr(4, 4));
  const std::uint64_t frequency = load_le(header.substr(24, 8));
  if (magic != kKdebugMagic || threads > kMaxThreads || frequency == 0)
    bad_data(say("a damaged kernel trace header"));
  ticks_per_second_ = frequency;
  const std::uint64_t size = kKdebugHeaderSize + threads * kKdebugThreadSize;
  to_skip_ = (size + kKdebugRecordSize - 1) / kKdebugRecordSize * kKdebugRecordSize;
}

}  // namespace frameowl::devices::ios
