#include "live/ios/display.h"

#include <utility>

namespace frameowl::metrics::ios {
namespace {

// The kernel's ids, whose two lowest bits are a phase.
constexpr std::int64_t kSwapOnGlass = 0x31800344;
constexpr std::int64_t kSwapProgrammed = 0x31800318;
constexpr std::int64_t kRecordsLost = 0x07020008;

// Records of different cores can come this much out of order.
constexpr Nanos kDisorder = 50 * kMillisecond;
constexpr int kMaxFramesWithoutSwaps = 3;

std::int64_t kind_of(std::int64_t id) { return id & ~std::int64_t{3}; }

}  // namespace

void Display::started(Nanos time) {
  stream_ = {};
  stream_.known_until = time;
  why_ = {};
  update(time);
}

void Display::stopped(Nanos time, std::string_view why) {
  // What the phone had not sent yet is lost.
  const Nanos from = why_.empty() ? std::min(time, stream_.known_until) : time;
  frames_.complete_until(from);
  why_ = why;
  update(from);
}

void Display::update(Nanos time) {
  const Target& target = context_.target;
  time = std::max<Nanos>(time, 0);
  if (why_ == reason::kDisconnected || !target.state)
    return frames_.unwatch(time, why_.empty() ? reason::kWarmup : why_);
  if (!target.running()) return frames_.unwatch(time, reason::kNotRunning);
  if (!target.in_front()) return frames_.unwatch(time, reason::kNotForeground);
  why_.empty() ? frames_.watch(time) : frames_.unwatch(time, why_);
}

// The swap that reached the glass is preferred, and the two kinds are never mixed in a segment.
void Display::choose_swap(const RawValue& records) {
  for (const std::int64_t kind : {kSwapOnGlass, kSwapProgrammed}) {
    if (stream_.swap_id && kind_of(*stream_.swap_id) == kind) return;
    for (const RawValue& record : records.items()) {
      const std::int64_t id = record.at(0).integer().value_or(0);
      const std::optional<Nanos> device_time = context_.clock.device_time(record.at(1));
      if (kind_of(id) != kind || !device_time) continue;
      if (stream_.swap_id) frames_.lose({stream_.known_until, context_.clock.to_recording(*device_time)});
      stream_.swap_id = id;
      return;
    }
  }
}

void Display::add_swap(Nanos device_time) {
  const Nanos time = context_.clock.to_recording(device_time);
  if (why_ == reason::kNoDisplayEvents) {
    why_ = {};
    update(time);
  }
  // A phone that holds swaps back for longer than was assumed is given that long from now on.
  stream_.delivery = std::max(stream_.delivery, stream_.answered_at - device_time + kDisorder);
  frames_.add(time, device_time);
  frames_.complete_until(time - kDisorder);
  stream_.known_until = std::max(stream_.known_until, time + 1);
}

void Display::feed(const RawEvent& event) {
  const Nanos arrival = context_.time_of(event);
  const std::optional<std::uint64_t> before = std::exchange(stream_.sequence, event.sequence);
  if (!event.decoded || (before && event.sequence != *before + 1)) {
    frames_.lose({stream_.known_until, arrival}, event.decoded ? reason::kEventsLost : reason::kUndecoded);
  }
  if (!event.value.is_list()) return;
  choose_swap(event.value);
  for (const RawValue& record : event.value.items()) {
    const std::int64_t id = record.at(0).integer().value_or(0);
    const std::optional<Nanos> device_time = context_.clock.device_time(record.at(1));
    const bool possible = device_time && context_.clock.to_recording(*device_time) < arrival + kSecond;
    if (!possible || kind_of(id) == kRecordsLost) {
      frames_.lose({stream_.known_until, possible ? context_.clock.to_recording(*device_time) : arrival});
    } else if (id == stream_.swap_id) {
      add_swap(*device_time);
    }
  }
}

void Display::phone_answered(Nanos device_time) {
  if (!why_.empty()) return;
  stream_.answered_at = device_time;
  const Nanos until = context_.clock.to_recording(device_time - stream_.delivery);
  frames_.complete_until(until);
  stream_.known_until = std::max(stream_.known_until, until);
}

void Display::compare_with(Nanos time, double core_animation_fps) {
  if (!why_.empty() || stream_.swap_id || core_animation_fps == 0) return;
  if (++stream_.frames_without_swaps < kMaxFramesWithoutSwaps) return;
  why_ = reason::kNoDisplayEvents;
  update(time - kFrameLag - kTickPeriod);
}

}  // namespace frameowl::metrics::ios
