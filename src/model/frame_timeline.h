#pragma once

#include <cstdint>
#include <optional>

#include "model/thread.h"

namespace frameowl {

// SurfaceFlinger's own account of each frame (Android 12 and later), with its numbering.
enum class PresentType : std::uint8_t { kUnspecified, kOnTime, kLate, kEarly, kDropped, kUnknown };

namespace jank {
constexpr std::uint32_t kNone = 1;
constexpr std::uint32_t kCompositorScheduling = 2;
constexpr std::uint32_t kPredictionError = 4;
constexpr std::uint32_t kDisplayHal = 8;
constexpr std::uint32_t kCompositorCpuDeadline = 16;
constexpr std::uint32_t kCompositorGpuDeadline = 32;
constexpr std::uint32_t kAppDeadline = 64;
constexpr std::uint32_t kBufferStuffing = 128;
constexpr std::uint32_t kUnknown = 256;
constexpr std::uint32_t kCompositorStuffing = 512;
constexpr std::uint32_t kDropped = 1024;
constexpr std::uint32_t kNonAnimating = 2048;
constexpr std::uint32_t kAppResyncedJitter = 4096;
constexpr std::uint32_t kDisplayNotOn = 8192;
constexpr std::uint32_t kModeChange = 16384;
constexpr std::uint32_t kPowerModeChange = 32768;

constexpr std::uint32_t kAppMissed = kAppDeadline | kAppResyncedJitter;
constexpr std::uint32_t kCompositorMissed =
    kCompositorScheduling | kDisplayHal | kCompositorCpuDeadline | kCompositorGpuDeadline;
}  // namespace jank

// One update of the whole screen. `actual` ends when it was shown.
struct DisplayFrame {
  std::int64_t token = 0;
  ProcessId process = kNone;
  Interval actual;
  std::optional<Interval> expected;
  PresentType present = PresentType::kUnspecified;
  std::uint32_t jank = 0;
  bool finished_on_time = false;
  bool composed_by_gpu = false;
};

// One picture of one layer. `actual` ends when the app and the GPU had finished it.
struct SurfaceFrame : DisplayFrame {
  std::int64_t display_token = 0;
  StringId layer = 0;
};

}  // namespace frameowl
