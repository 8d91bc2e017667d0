#include "live/ios/display.h"

#include <utility>

namespace frameowl::metrics::ios {
namespace {

using kdebug::kSwapOnGlass;
using kdebug::kSwapProgrammed;

// Records of different cores can come this much out of order.
constexpr Nanos kDisorder = 50 * kMillisecond;
constexpr Nanos kLongestSilence = 2500 * kMillisecond;
constexpr int kMaxFramesWithoutSwaps = 3;
// A frame that the recording's end cuts is kept if it is this long.
constexpr Nanos kLongFrame = 40 * kMillisecond;
constexpr Nanos kShortestMarkedRest = 400 * kMillisecond;

std::int64_t kind_of(std::int64_t id) { return id & ~std::int64_t{3}; }

}  // namespace

Display::Display(Context& context, const Plan& plan)
    : context_(context),
      frames_(context.projector.frames()),
      takes_swaps_as_they_are_(std::ranges::any_of(
          plan.versions, [](const auto& named) { return named.second == "frame-lag.v1"; })),
      check_(context.projector) {}

void Display::started(Nanos time) {
  release(kMaxTime);
  stream_ = {};
  stream_.known_until = time;
  why_ = {};
  update(time);
}

void Display::stopped(Nanos time, std::string_view why) {
  release(kMaxTime);
  // What the phone had not sent yet is lost.
  const Nanos from = why_.empty() ? std::min(time, stream_.known_until) : time;
  frames_.complete_until(from);
  why_ = why;
  update(from);
}

void Display::update(Nanos time) {
  const Target& target = context_.target;
  time = std::max<Nanos>(time, 0);
  const bool watches = why_.empty() && target.in_front();
  if (std::exchange(is_watching_, watches) && !watches) mark_rest();
  check_.start_over(time);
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
      if (stream_.swap_id) lose({stream_.known_until, context_.clock.to_recording(*device_time)});
      stream_.swap_id = id;
      return;
    }
  }
}

void Display::lose(Interval stretch, std::string_view why) {
  frames_.lose(stretch, why);
  check_.start_over(stretch.end);
}

void Display::release(Nanos horizon) {
  for (std::optional<Nanos> before = stream_.screen.last_taken();; before = stream_.screen.last_taken()) {
    const std::optional<kdebug::Screen::Frame> frame = stream_.screen.take(horizon);
    if (!frame) return;
    const Nanos time = context_.clock.to_recording(frame->time);
    const bool is_cut = before && frame->time - *before >= kLongFrame && !frame->ends_rest &&
                        context_.clock.to_recording(*before) < end_;
    if (end_ && time > *end_ && !is_cut) continue;
    if (frame->ends_rest) frames_.end_segment(time);
    frames_.add(time, frame->time, {}, frame->wait.value_or(kMaxTime));
    check_.add_swap(time);
  }
}

void Display::complete_until(Nanos time) {
  if (const std::optional<Nanos> held = stream_.screen.held_from())
    time = std::min(time, context_.clock.to_recording(*held) - 1);
  frames_.complete_until(time);
  is_watching_&& stream_.swap_id ? check_.compare_until(time) : check_.start_over(time);
}

void Display::mark_rest() {
  if (!stream_.screen.may_rest() || stream_.screen.held_from()) return;
  const Nanos from = context_.clock.to_recording(*stream_.screen.last_taken()) + kMillisecond;
  if (from > 0 && stream_.known_until - from >= kShortestMarkedRest)
    context_.projector.mark(from, ios_events::kOnDemand,
                            say("The screen stood still, in an app that draws on demand").english());
}

void Display::add_swap(const kdebug::Record& record, Nanos device_time) {
  const Nanos time = context_.clock.to_recording(device_time);
  if (why_ == reason::kNoDisplayEvents) {
    why_ = {};
    update(time);
  }
  // A phone that holds swaps back for longer than was assumed is given that long from now on.
  stream_.delivery = std::max(stream_.delivery, stream_.answered_at - device_time + kDisorder);
  if (takes_swaps_as_they_are_) {
    frames_.add(time, device_time);
  } else {
    stream_.screen.add_swap(record, context_.clock.timebase());
    release(device_time);
  }
  complete_until(time - kDisorder);
  stream_.known_until = std::max(stream_.known_until, time + 1);
}

void Display::feed(const RawEvent& event) {
  const Nanos arrival = context_.time_of(event);
  const std::optional<std::uint64_t> before = std::exchange(stream_.sequence, event.sequence);
  if (!event.decoded || (before && event.sequence != *before + 1)) {
    lose({stream_.known_until, arrival}, event.decoded ? reason::kEventsLost : reason::kUndecoded);
  }
  if (!event.value.is_list()) return;
  choose_swap(event.value);
  for (const RawValue& record : event.value.items()) {
    const std::int64_t id = record.at(0).integer().value_or(0);
    const std::optional<Nanos> device_time = context_.clock.device_time(record.at(1));
    const bool possible = device_time && context_.clock.to_recording(*device_time) < arrival + kSecond;
    if (!possible || kind_of(id) == kdebug::kEventsLost) {
      lose({stream_.known_until, possible ? context_.clock.to_recording(*device_time) : arrival});
    } else if (id == stream_.swap_id) {
      add_swap(kdebug::record_of(record), *device_time);
    } else if (!takes_swaps_as_they_are_) {
      stream_.screen.add_evidence(kdebug::record_of(record), context_.clock.timebase());
    }
  }
}

void Display::phone_answered(Nanos device_time) {
  if (!why_.empty()) return;
  stream_.answered_at = device_time;
  const Nanos until = context_.clock.to_recording(device_time - stream_.delivery);
  // After this computer was paused, the swaps of that time may still be on their way.
  if (until - stream_.known_until > kLongestSilence) check_.start_over(until);
  release(device_time - stream_.delivery);
  complete_until(until);
  stream_.known_until = std::max(stream_.known_until, until);
}

void Display::drained() {
  if (!end_ || !why_.empty()) return;
  release(kMaxTime);
  stream_.known_until = std::max(stream_.known_until, *end_);
  complete_until(*std::exchange(end_, std::nullopt));
}

void Display::finish() {
  release(kMaxTime);
  if (!std::exchange(is_watching_, false)) return;
  mark_rest();
  if (!end_ || stream_.known_until >= *end_) return;
  context_.projector.mark(std::max<Nanos>(stream_.known_until, 0), "disconnected",
                          say("The phone did not hand over its last frames").english());
}

void Display::compare_with(const RawEvent& gauge, double core_animation_fps) {
  const Nanos time = context_.time_of(gauge);
  if (!takes_swaps_as_they_are_)
    check_.add_gauge(time, gauge.value["XRVideoCardRunTimeStamp"], core_animation_fps);
  if (!why_.empty() || stream_.swap_id || core_animation_fps == 0) return;
  if (++stream_.frames_without_swaps < kMaxFramesWithoutSwaps) return;
  why_ = reason::kNoDisplayEvents;
  update(time - kFrameLag - kTickPeriod);
}

}  // namespace frameowl::metrics::ios
