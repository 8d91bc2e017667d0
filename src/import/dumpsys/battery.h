#pragma once

#include <optional>
#include <string_view>

namespace frameowl::dumpsys {

struct Battery {
  // On a charger of any kind.
  std::optional<bool> plugged;
  std::optional<bool> charging;
  std::optional<double> percent;
  std::optional<double> millivolts;
  std::optional<double> celsius;
  // Only some vendors print it, in a unit and with a sign of their own.
  std::optional<double> raw_current;
  // `dumpsys battery set` or `unplug` is in force: the values are someone's invention.
  bool overridden = false;
};

// `dumpsys battery`.
Battery parse_battery(std::string_view text);

// A cell's voltage, which phones give in mV or µV.
std::optional<double> to_millivolts(std::string_view text);

}  // namespace frameowl::dumpsys
