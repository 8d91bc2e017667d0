#include "base/duration.h"

#include <cmath>
#include <utility>

#include "base/error.h"
#include "base/text.h"

namespace frameowl {
namespace {

constexpr std::pair<std::string_view, Nanos> kUnits[] = {
    {"", kSecond},  {"ns", 1},           {"us", kMicrosecond},  {"ms", kMillisecond},
    {"s", kSecond}, {"m", 60 * kSecond}, {"min", 60 * kSecond}, {"h", 3600 * kSecond},
};

}  // namespace

Nanos parse_duration(std::string_view flag, std::string_view text) {
  const std::size_t unit_start = text.find_last_of(".0123456789") + 1;
  const double number = to_real(text.substr(0, unit_start)).value_or(-1);
  for (const auto& [unit, length] : kUnits) {
    const double nanos = number * static_cast<double>(length);
    if (unit == text.substr(unit_start) && nanos >= 0 && nanos < static_cast<double>(kMaxTime))
      return std::llround(nanos);
  }
  throw Error(Error::Kind::kUsage, say("{} {} is not a time", flag, text),
              say("Give seconds, or a number with its unit, such as 1.5, 200ms, 30s or 5m."));
}

}  // namespace frameowl
