#include "live/ios/context.h"

#include <cstdlib>

namespace frameowl::metrics::ios {
namespace {

// Two quartz clocks part by less than one part in this many.
constexpr Nanos kDrift = 10'000;

}  // namespace

std::optional<Nanos> PhoneClock::read(const RawValue& reply, Interval host) {
  if (!timebase_.read(reply)) return {};
  const std::optional<Nanos> now = device_time(reply.at(0));
  if (!now) return {};
  const Nanos error = host.length() / 2;
  const Nanos offset = host.start + error - *now;
  const Nanos old_error = read_at_ ? error_ + (host.end - *read_at_) / kDrift : 0;
  // The two disagree if the phone has slept, which stops its ticks.
  if (!read_at_ || error < old_error || std::abs(offset - offset_) > error + old_error) {
    offset_ = offset;
    error_ = error;
    read_at_ = host.end;
  }
  return now;
}

std::optional<Nanos> PhoneClock::device_time(const RawValue& ticks) const {
  return timebase_.time(ticks.integer().value_or(-1));
}

}  // namespace frameowl::metrics::ios
