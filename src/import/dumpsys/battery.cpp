#include "import/dumpsys/battery.h"

#include "import/dumpsys/text.h"

namespace frameowl::dumpsys {
namespace {

// BatteryManager's statuses.
constexpr double kCharging = 2;
constexpr double kFull = 5;

std::optional<double> number_after(std::string_view text, std::string_view label) {
  return to_real(after_label(text, label).value_or(""));
}

std::optional<bool> any_charger(std::string_view text) {
  std::optional<bool> plugged;
  for (const std::string_view line : trimmed_lines(text)) {
    if (line.ends_with(" powered: true")) return true;
    if (line.ends_with(" powered: false")) plugged = false;
  }
  return plugged;
}

}  // namespace

std::optional<double> to_millivolts(std::string_view text) {
  const auto value = to_real(take_line(text));
  // Whole volts are too coarse to use.
  if (!value || *value < 1000) return std::nullopt;
  return *value < 100'000 ? *value : *value / 1000;
}

Battery parse_battery(std::string_view text) {
  Battery battery{.plugged = any_charger(text), .overridden = contains(text, "UPDATES STOPPED")};
  if (after_label(text, "present:") == "false") return battery;
  if (const auto status = number_after(text, "status:"); status >= kCharging && status <= kFull) {
    battery.charging = status == kCharging;
  }
  const auto level = number_after(text, "level:");
  const auto scale = number_after(text, "scale:");
  if (level && scale > 0) battery.percent = *level * 100 / *scale;
  battery.millivolts = to_millivolts(after_label(text, "voltage:").value_or(""));
  if (const auto tenths = number_after(text, "temperature:")) battery.celsius = *tenths / 10;
  battery.raw_current = number_after(text, "current now:");
  return battery;
}

}  // namespace frameowl::dumpsys
