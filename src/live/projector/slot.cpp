#include "live/projector/slot.h"

#include <cmath>
#include <utility>

#include "model/live/tick.h"

namespace frameowl::metrics {
namespace {

// A source of one reading a second that arrives near the ticks gives some ticks two and others none. Of two,
// one that came this shortly before the tick waits for the next.
constexpr Nanos kJitter = 250 * kMillisecond;

Measured finite(Measured value) {
  return value && !std::isfinite(*value) ? Measured::missing(reason::kNotANumber) : value;
}

}  // namespace

Slot::Reading Slot::merged(const Reading& older, Reading newer) {
  if (older.value && newer.value && older.weight > 0 && newer.weight > 0) {
    newer.weight += older.weight;
    newer.length = std::min(kMaxTime / 4, newer.length + older.length);
    newer.value = std::lerp(*newer.value, *older.value, older.weight / newer.weight);
  }
  return newer;
}

void Slot::set(Nanos arrival, Measured value, double weight) {
  if (newest_) older_ = older_ ? merged(*older_, *newest_) : *newest_;
  newest_ = Reading{arrival, finite(value), weight};
  last_arrival_ = arrival;
}

void Slot::count(Nanos arrival, Measured total, Nanos device_time, std::int64_t generation) {
  total = finite(total);
  if (!total) {
    total_.reset();
    return set(arrival, total);
  }
  const std::optional<Total> before = std::exchange(total_, Total{*total, device_time, generation});
  if (!before || before->generation != generation) return set(arrival, Measured::missing(reason::kWarmup));
  if (device_time == before->device_time && *total == before->value) return;
  if (device_time <= before->device_time || *total < before->value) {
    return set(arrival, Measured::missing(reason::kReset));
  }
  const double seconds = to_seconds(device_time - before->device_time);
  set(arrival, (*total - before->value) / seconds, seconds);
  newest_->length = std::min(kMaxTime / 4, device_time - before->device_time);
}

void Slot::clear(std::string_view why) {
  *this = {};
  why_ = why;
}

Measured Slot::take(Nanos time) {
  if (!newest_) {
    if (!why_.empty()) return Measured::missing(why_);
    return Measured::missing(time - *last_arrival_ > kMaxAge ? reason::kStale : reason::kNoNewSample);
  }
  Reading reading = older_ ? merged(*older_, *newest_) : *newest_;
  if (older_ && time - newest_->arrival < kJitter &&
      newest_->arrival - older_->arrival > kTickPeriod - kJitter) {
    reading = *older_;
  } else {
    newest_.reset();
  }
  older_.reset();
  taken_length_ = reading.length;
  why_ = reading.value ? std::string_view() : reading.value.reason();
  return time - reading.arrival > kMaxAge ? Measured::missing(reason::kStale) : reading.value;
}

}  // namespace frameowl::metrics
