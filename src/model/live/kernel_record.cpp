#include "model/live/kernel_record.h"

#include <algorithm>
#include <cstdlib>

namespace frameowl::kdebug {

RawValue value_of(const Record& record) {
  const auto& [first, second, third, fourth] = record.arguments;
  return RawValue::array({record.id, record.ticks, first, second, third, fourth, record.thread, record.cpu});
}

Record record_of(const RawValue& value) {
  const auto at = [&](std::size_t index, std::int64_t absent = 0) {
    return static_cast<std::uint64_t>(value.at(index).integer().value_or(absent));
  };
  return {at(1, -1),
          {at(2), at(3), at(4), at(5)},
          at(6),
          static_cast<std::uint32_t>(at(0)),
          static_cast<std::uint32_t>(at(7))};
}

bool Timebase::read(const RawValue& reply) {
  constexpr std::int64_t kMaxRatioPart = 1 << 30;
  // The phone reads its two clocks one after the other, so their difference wavers by less than this.
  constexpr std::int64_t kWaver = 10'000;
  const std::int64_t above = reply.at(1).integer().value_or(0);
  const std::int64_t below = reply.at(2).integer().value_or(0);
  if (std::min(above, below) <= 0 || std::max(above, below) > kMaxRatioPart) return false;
  numerator = above;
  denominator = below;
  const std::int64_t now = reply.at(0).integer().value_or(-1);
  const std::int64_t continuous = reply.at(3).integer().value_or(-1);
  if (now >= 0 && continuous >= now && std::abs(continuous - now - slept) > kWaver) slept = continuous - now;
  return true;
}

std::optional<Nanos> Timebase::time(std::uint64_t ticks) const {
  // Leaves room to add three frame times.
  constexpr Nanos kMaxDeviceTime = kMaxTime / 8;
  const auto count = static_cast<std::int64_t>(ticks);
  Nanos product = 0;
  if (numerator == 0 || count < 0) return {};
  if (!__builtin_mul_overflow(count, numerator, &product) && product <= kMaxDeviceTime)
    return product / denominator;
  if (count / denominator > kMaxDeviceTime / numerator) return {};
  return count / denominator * numerator + count % denominator * numerator / denominator;
}

}  // namespace frameowl::kdebug
