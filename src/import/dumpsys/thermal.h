#pragma once

#include <optional>
#include <string_view>

namespace frameowl::dumpsys {

struct Thermal {
  // From 0, none, to 6, shutdown. Missing where no thermal HAL feeds it, and it would always be 0.
  std::optional<double> status;
  // The hottest sensor of each kind now, in °C.
  std::optional<double> cpu;
  std::optional<double> gpu;
  std::optional<double> skin;
};

// `dumpsys thermalservice`, from Android 10.
Thermal parse_thermal(std::string_view text);

}  // namespace frameowl::dumpsys
