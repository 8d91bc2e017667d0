// Any bytes are refused with an Error, or are a budget that can be checked and shown.
#include <cstdint>

#include "app/gates/budget_file.h"
#include "base/error.h"
#include "output/compare/compare_views.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace frameowl::compare;
  const Trial run = {
      .label = "run", .file = "run", .device = "Pixel", .values = {{"late", {3}}, {"fps", {59.5}}}};
  try {
    const Budget budget = parse_budget({reinterpret_cast<const char*>(data), size}, "budget.toml");
    const CheckResult result = check_budget(budget, {&run}, {&run});
    page_of(result).markdown();
    to_junit(result);
  } catch (const frameowl::Error&) {
    return 0;
  }
  return 0;
}
