#include "base/unit_text.h"

#include <fmt/core.h>

namespace frameowl {

std::string duration_text(Nanos time) {
  if (time >= kSecond) return fmt::format("{:.1f} s", to_seconds(time));
  return fmt::format("{:.{}f} ms", to_ms(time), time < 100 * kMillisecond ? 1 : 0);
}

std::string size_text(double bytes) {
  const double kibibytes = bytes / 1024;
  return kibibytes < 1024 ? fmt::format("{:.0f} KiB", kibibytes)
                          : fmt::format("{:.1f} MiB", kibibytes / 1024);
}

std::string frequency_text(double khz) { return fmt::format("{:.0f} MHz", khz / 1000); }

}  // namespace frameowl
