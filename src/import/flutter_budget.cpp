#include "import/flutter_budget.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "model/flutter_slices.h"

namespace frameowl {
namespace {

bool is_refresh_period(double ms) { return ms >= 2 && ms <= 100; }

}  // namespace

std::optional<double> flutter_budget_ms(std::string_view start_time, std::string_view target_time) {
  const std::optional<Nanos> start = to_number<Nanos>(start_time);
  const std::optional<Nanos> target = to_number<Nanos>(target_time);
  if (!start || !target || *start < 0 || *target < *start) return std::nullopt;
  const double ms = to_ms(*target - *start);
  return is_refresh_period(ms) ? std::optional(ms) : std::nullopt;
}

void settle_flutter_period(Run& run) {
  for (const Counter& counter : run.counters) {
    if (run.strings[counter.name] != kFlutterBudgetCounter || counter.samples.empty()) continue;
    std::vector<CounterSample> samples = counter.samples;
    const auto middle = samples.begin() + std::ssize(samples) / 2;
    std::ranges::nth_element(samples, middle, {}, &CounterSample::value);
    if (is_refresh_period(middle->value))
      run.capture.refresh_period = std::llround(middle->value * kMillisecond);
  }
}

}  // namespace frameowl
