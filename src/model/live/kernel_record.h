#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "base/units.h"
#include "model/raw_value.h"

// The records of Apple's kernel trace.
namespace frameowl::kdebug {

// A swap reached the panel: its id, and in the last two arguments the halves of its continuous ticks.
constexpr std::uint32_t kSwapOnGlass = 0x31800344;
// A swap was programmed. Stands in where the other never comes; the two must not be mixed.
constexpr std::uint32_t kSwapProgrammed = 0x31800318;
// The render server handed a swap to the display, which shows it once the GPU has drawn it: its id.
constexpr std::uint32_t kSwapSubmitted = 0x31800320;
// A thread hands its changed views to the render server.
constexpr std::uint32_t kCommit = 0x31CA0004;
// Swap id, the frame's earliest start, its presentation.
constexpr std::uint32_t kFrameInfo = 0x31CA002C;
// Swap id, the acceptable latency, the presentation, the earliest start.
constexpr std::uint32_t kStall = 0x31CA01E0;
// Swap id; the last argument is the refresh period.
constexpr std::uint32_t kStallDetails = 0x31CA0244;

// The emitter leaves its CPU: why, and the next thread. The second kind hands its stack over too.
constexpr std::uint32_t kSwitch = 0x01400000;
constexpr std::uint32_t kHandOff = 0x01400008;
// The thread that has left, why, and its state.
constexpr std::uint32_t kDispatch = 0x01400080;
// The woken thread, its priority, and how its wait ended.
constexpr std::uint32_t kMadeRunnable = 0x01400018;
constexpr std::uint32_t kInterrupt = 0x01050000;
// The last argument of its end is the kind of fault.
constexpr std::uint32_t kPageFault = 0x01300008;

constexpr std::uint32_t kSample = 0x25000000;
// The pid and the thread that was sampled.
constexpr std::uint32_t kSampledThread = 0x25010004;
// Flags and the number of frames, which follow four to a record, the innermost first.
constexpr std::uint32_t kStackHeader = 0x25020018;
constexpr std::uint32_t kStackFrames = 0x25020010;

// The kernel's buffer overflowed.
constexpr std::uint32_t kEventsLost = 0x07020008;

struct Record {
  std::uint64_t ticks = 0;
  std::array<std::uint64_t, 4> arguments = {};
  // The one that was on the CPU.
  std::uint64_t thread = 0;
  std::uint32_t id = 0;
  std::uint32_t cpu = 0;

  std::uint32_t event() const { return id & ~3U; }
  std::uint32_t subclass() const { return id >> 16; }
  bool begins() const { return (id & 1) != 0; }
  bool ends() const { return (id & 2) != 0; }
  bool operator==(const Record&) const = default;
};

// As a raw event has it: [id, ticks, four arguments, thread, CPU]. The first release kept only the first two.
RawValue value_of(const Record& record);
Record record_of(const RawValue& value);

// A tick lasts numerator / denominator ns.
struct Timebase {
  std::int64_t numerator = 0;
  std::int64_t denominator = 1;
  // By how many ticks the continuous clock, which runs on while the phone sleeps, is ahead.
  std::int64_t slept = 0;

  // Takes the phone's answer to machTimeInfo. False, and nothing changes, if it is impossible.
  bool read(const RawValue& reply);
  // Empty for what cannot be a time.
  std::optional<Nanos> time(std::uint64_t ticks) const;
  std::optional<Nanos> continuous_time(std::uint64_t ticks) const {
    return time(ticks - static_cast<std::uint64_t>(slept));
  }
};

}  // namespace frameowl::kdebug
