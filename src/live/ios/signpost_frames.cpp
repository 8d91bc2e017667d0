#include "live/ios/signpost_frames.h"

#include <utility>

namespace frameowl::metrics::ios {
namespace {

// The phone has sent what is this old.
constexpr Nanos kSignpostDelivery = 500 * kMillisecond;
constexpr std::size_t kMostSignposts = 1024;

Interval second_of(const Projector::Moment& moment) {
  return {moment.time - kFrameLag - kTickPeriod, moment.time - kFrameLag};
}

}  // namespace

SignpostFrames::SignpostFrames(Context& context) : context_(context) {
  context.projector.produce(
      "ios.foreground.frame.signpost_rate",
      [this](const Projector::Moment& moment, Sample& sample) { sample.value = rate(moment); });
  context.projector.produce(
      "ios.foreground.frame.signpost_time_max",
      [this](const Projector::Moment& moment, Sample& sample) { sample.value = longest(moment); });
}

void SignpostFrames::started(Nanos time) {
  from_ = until_ = time;
  sequence_.reset();
  why_ = {};
}

void SignpostFrames::feed(const RawEvent& event) {
  const Nanos arrival = context_.time_of(event);
  const std::optional<std::uint64_t> before = std::exchange(sequence_, event.sequence);
  if (!event.decoded || (before && event.sequence != *before + 1)) from_ = std::max(from_, arrival);
  until_ = std::max(until_, arrival - kSignpostDelivery);
  if (!event.value.is_list()) return;
  for (const RawValue& ticks : event.value.items()) {
    const std::optional<Nanos> on_phone =
        context_.clock.timebase().continuous_time(ticks.integer().value_or(-1));
    if (!on_phone || std::abs(context_.clock.to_recording(*on_phone) - arrival) > 60 * kSecond) continue;
    const Nanos time = context_.clock.to_recording(*on_phone);
    const auto place = std::ranges::lower_bound(frames_, time);
    if (place == frames_.end() || *place != time) frames_.insert(place, time);
    if (frames_.size() <= kMostSignposts) continue;
    from_ = std::max(from_, frames_.front() + 1);
    frames_.pop_front();
  }
}

std::string_view SignpostFrames::why_missing(const Projector::Moment& moment) const {
  if (!moment.blocked.empty()) return moment.blocked;
  if (!why_.empty()) return why_;
  if (second_of(moment).start < from_) return reason::kWarmup;
  if (second_of(moment).end > until_) return reason::kStale;
  // Until the first has come, silence does not show a still screen.
  return frames_.empty() ? reason::kUnsupported : std::string_view();
}

Measured SignpostFrames::rate(const Projector::Moment& moment) const {
  if (const std::string_view why = why_missing(moment); !why.empty()) return Measured::missing(why);
  const Interval second = second_of(moment);
  return static_cast<double>(std::ranges::lower_bound(frames_, second.end) -
                             std::ranges::lower_bound(frames_, second.start));
}

Measured SignpostFrames::longest(const Projector::Moment& moment) const {
  if (const std::string_view why = why_missing(moment); !why.empty()) return Measured::missing(why);
  Nanos most = 0;
  for (std::size_t i = 1; i < frames_.size(); ++i) {
    if (second_of(moment).contains(frames_[i]) && frames_[i - 1] >= from_)
      most = std::max(most, frames_[i] - frames_[i - 1]);
  }
  return most > 0 ? Measured(to_ms(most)) : Measured::missing(reason::kNoFrames);
}

}  // namespace frameowl::metrics::ios
