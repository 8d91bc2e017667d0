#pragma once

#include <string_view>
#include <utility>

#include "devices/ios/trace/trace_window.h"

namespace frameowl::devices::ios {

// Makes records that Frameowl reads, of a few threads, from any bytes, and passes them through a window. A
// tick is a microsecond.
inline kdebug::Capture capture_from_any(std::string_view bytes) {
  using namespace kdebug;
  constexpr std::uint32_t kEvents[] = {
      kSwapOnGlass, kSwapProgrammed, kSwapSubmitted, kCommit,      kFrameInfo,    kStall,     kStallDetails,
      kSwitch,      kSwitch,         kHandOff,       kDispatch,    kMadeRunnable, kInterrupt, kPageFault,
      kSample,      kSampledThread,  kStackHeader,   kStackFrames, kEventsLost,   0x040C0264, 0x010C00BC,
      0x07000004,   0x07010010,      0x0700000C,     0x1F050000,   0x1F050028};
  TraceWindow window(
      {.app_id = "app", .pid = 1, .timebase = {kMicrosecond, 1}, .sample_period = kMillisecond});
  window.add(std::vector<KdebugDecoder::ListedThread>{{1, 1, "App"}, {2, 1, "App"}, {3, 2, "other"}});
  std::vector<Record> records;
  std::uint64_t ticks = 1'000'000;
  for (; bytes.size() >= 8; bytes.remove_prefix(8)) {
    const auto byte = [&](std::size_t index) -> std::uint32_t {
      return static_cast<unsigned char>(bytes[index]);
    };
    const auto argument = [&](std::size_t index) -> std::uint64_t {
      return byte(index) == 255  ? UINT64_MAX
             : byte(index) < 160 ? byte(index) % 10
                                 : ticks - std::uint64_t{byte(index) - 160} * 1000;
    };
    ticks = ticks + std::uint64_t{byte(0)} * byte(0) - 100;
    records.push_back({ticks,
                       {argument(3), argument(4), argument(5), argument(6)},
                       byte(2) % 5,
                       kEvents[byte(1) % std::size(kEvents)] | byte(7) % 3,
                       byte(2) / 64});
    if (byte(7) > 240) window.add(std::exchange(records, {}), kMaxTime / 16);
  }
  window.add(records, kMaxTime / 16);
  return window.cut(0, window.newest() + 1).joined();
}

}  // namespace frameowl::devices::ios
