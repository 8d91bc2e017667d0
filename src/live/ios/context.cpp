#include "live/ios/context.h"

#include <cstdlib>

namespace frameowl::metrics::ios {
namespace {

// Two quartz clocks part by less than one part in this many.
constexpr Nanos kDrift = 10'000;
constexpr std::int64_t kMaxRatioPart = 1 << 30;
// Leaves room to add three frame times.
constexpr Nanos kMaxDeviceTime = kMaxTime / 8;

}  // namespace

std::optional<Nanos> PhoneClock::read(const RawValue& reply, Interval host) {
  const std::int64_t numerator = reply.at(1).integer().value_or(0);
  const std::int64_t denominator = reply.at(2).integer().value_or(0);
  if (std::min(numerator, denominator) <= 0 || std::max(numerator, denominator) > kMaxRatioPart) return {};
  numerator_ = numerator;
  denominator_ = denominator;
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
  const std::int64_t count = ticks.integer().value_or(-1);
  if (numerator_ == 0 || count < 0 || count / denominator_ > kMaxDeviceTime / numerator_) return {};
  return count / denominator_ * numerator_ + count % denominator_ * numerator_ / denominator_;
}

}  // namespace frameowl::metrics::ios
