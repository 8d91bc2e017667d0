// Any bytes are linted, repaired and estimated, or refused with an Error; and a repair never breaks a
// config that a phone took.
#include <cstdint>
#include <cstdlib>

#include "base/error.h"
#include "capture_config/estimate.h"
#include "capture_config/lint.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace frameowl::config;
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  const auto phone =
      size % 2 == 0 ? std::nullopt : std::optional(android_version(10 + static_cast<int>(size % 7)));
  try {
    const Linted linted = lint(text, phone);
    const Fixed fixed = fix(text, phone);
    if (fixed.repaired.empty() && fixed.text != text) std::abort();
    if (count_errors(linted.problems) > 0) return 0;
    if (count_errors(fixed.remaining) > 0) std::abort();
    estimate(linted.document.root, {});
  } catch (const frameowl::Error&) {
    return 0;
  }
  return 0;
}
