#pragma once

#include <cstdint>
#include <optional>

#include "import/dumpsys/battery.h"
#include "live/android/cpu_values.h"

namespace frameowl::metrics::android {

// Formula android-battery.v1. Android's rule for the current is µA, negative while draining, but some phones
// give mA, or the other sign, or always 0. A phone that runs on its battery shows which.
class BatteryValues {
 public:
  explicit BatteryValues(Readings& readings) : readings_(readings) {}

  void read_dump(const Answer& answer);
  void read_files(const FileSample& sample);

 private:
  Measured milliamps(double raw);
  void set_current(Nanos arrival, double raw, std::optional<double> millivolts);

  Readings& readings_;
  // Missing while the state is overridden.
  std::optional<bool> plugged_;
  bool has_current_file_ = false;
  std::optional<double> millivolts_;
  std::optional<double> raw_per_milliamp_;
  // Readings off the cable that were negative, less the others. Just after an unplug a gauge can lag.
  std::int64_t votes_for_rule_ = 0;
};

}  // namespace frameowl::metrics::android
