#include "live/android/battery_values.h"

#include <cmath>

#include "base/text.h"
#include "model/live/android_events.h"

namespace frameowl::metrics::android {
namespace {

// No phone draws 10 A, and none that is awake draws less than 10 mA.
constexpr double kLeastMicroamps = 10'000;

constexpr std::string_view kCurrent = "device.battery.current";
constexpr std::string_view kPower = "device.battery.power";
constexpr std::string_view kLevel = "device.battery.level";
constexpr std::string_view kCharging = "device.battery.charging";
constexpr std::string_view kVoltage = "device.battery.voltage";
constexpr std::string_view kTemperature = "device.battery.temperature";

}  // namespace

Measured BatteryValues::milliamps(double raw) {
  const bool draining = plugged_ == false;
  if (raw == 0 && draining) return Measured::missing(reason::kUnsupported);
  if (std::abs(raw) >= kLeastMicroamps) raw_per_milliamp_ = 1000;
  if (draining && !raw_per_milliamp_) raw_per_milliamp_ = 1;
  if (draining) votes_for_rule_ += raw < 0 ? 1 : -1;
  if (!raw_per_milliamp_) return Measured::missing(kUnitUnknown);
  return (votes_for_rule_ >= 0 ? raw : -raw) / *raw_per_milliamp_;
}

void BatteryValues::set_current(Nanos arrival, double raw, std::optional<double> millivolts) {
  const Measured current = milliamps(raw);
  readings_.slot(kCurrent).set(arrival, current, 1);
  if (!plugged_) return;
  // The current tells of a cable sooner than the next dump does.
  if (*plugged_ || (current && *current > 0)) return readings_.lack(kPower, reason::kOnCable);
  if (!current) return readings_.lack(kPower, current.reason());
  if (!millivolts) return readings_.lack(kPower);
  readings_.slot(kPower).set(arrival, -*current * *millivolts / 1000, 1);
}

void BatteryValues::read_dump(const Answer& answer) {
  dumpsys::Battery battery = dumpsys::parse_battery(answer.text);
  std::string_view why = battery.plugged ? reason::kUnsupported
                                         : readings_.explain(answer.arrival, "dumpsys battery", answer.text);
  if (battery.overridden) {
    battery = {};
    why = kOverridden;
  }
  plugged_ = battery.plugged;
  millivolts_ = battery.millivolts;
  readings_.set_percent(kLevel, answer.arrival, battery.percent, why);
  readings_.set(kCharging, answer.arrival, battery.charging, why);
  readings_.set(kVoltage, answer.arrival, battery.millivolts, why);
  readings_.set(kTemperature, answer.arrival, battery.celsius, why);
  for (const std::string_view id : {kLevel, kCharging, kVoltage, kTemperature})
    readings_.expect_within(id, answer.arrival, android_events::kDumpPeriod);
  if (!plugged_) readings_.lack(kPower, why);
  if (has_current_file_) return;
  for (const std::string_view id : {kCurrent, kPower}) {
    readings_.lack(id, why);
    readings_.expect_within(id, answer.arrival, android_events::kDumpPeriod);
  }
  if (battery.raw_current) set_current(answer.arrival, *battery.raw_current, battery.millivolts);
}

void BatteryValues::read_files(const FileSample& sample) {
  std::string_view text = dumpsys::content_of(sample.files, dumpsys::kCurrentFile);
  const std::optional<double> raw = to_real(take_line(text));
  has_current_file_ = raw.has_value();
  const auto millivolts = dumpsys::to_millivolts(dumpsys::content_of(sample.files, dumpsys::kVoltageFile));
  if (raw) set_current(sample.arrival, *raw, millivolts ? millivolts : millivolts_);
}

}  // namespace frameowl::metrics::android
