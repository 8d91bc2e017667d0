#include "base/duration.h"

#include <fmt/core.h>

#include <charconv>
#include <cmath>
#include <utility>

#include "base/error.h"

namespace frameowl {
namespace {

constexpr std::pair<std::string_view, Nanos> kUnits[] = {
    {"", kSecond},  {"ns", 1},           {"us", kMicrosecond},  {"ms", kMillisecond},
    {"s", kSecond}, {"m", 60 * kSecond}, {"min", 60 * kSecond}, {"h", 3600 * kSecond},
};

}  // namespace

Nanos parse_duration(std::string_view flag, std::string_view text) {
  double number = 0;
  const auto [rest, failure] = std::from_chars(text.data(), text.data() + text.size(), number);
  const std::string_view written_unit(rest, text.data() + text.size());
  for (const auto& [unit, length] : kUnits) {
    const double nanos = number * static_cast<double>(length);
    if (failure == std::errc() && unit == written_unit && nanos >= 0 &&
        nanos < static_cast<double>(kMaxTime)) {
      return std::llround(nanos);
    }
  }
  throw Error(Error::Kind::kUsage, fmt::format("{} {} is not a time", flag, text),
              "Give seconds, or a number with its unit, such as 1.5, 200ms, 30s or 5m.");
}

}  // namespace frameowl
