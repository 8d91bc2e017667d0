#include "live/ios/small_sources.h"

#include <utility>

#include "live/ios/sources.h"

namespace frameowl::metrics::ios {
namespace {

constexpr std::size_t kMaxConnections = 4096;

// Negative while the battery drains, which some phones send as a huge unsigned number.
Measured signed_amount(const RawValue& dictionary, std::string_view key) {
  const RawValue& value = dictionary[key];
  if (const std::optional<std::int64_t> whole = value.integer()) return static_cast<double>(*whole);
  return value.number() ? Measured(*value.number()) : amount(dictionary, key);
}

Measured flag(const RawValue& dictionary, std::string_view key) {
  const RawValue& value = dictionary[key];
  if (value.kind() == RawValue::Kind::kBool) return value.is_true() ? 1 : 0;
  return at_most(amount(dictionary, key), 1);
}

}  // namespace

// For these two gauges, the registry's source ends in the phone's key.
SmallSources::SmallSources(Context& context) : context_(context) {
  for (const Metric& metric : registry()) {
    if (!context.projector.planned(metric.id)) continue;
    const Keyed keyed{metric.source.substr(metric.source.rfind(' ') + 1), &slot(metric.id)};
    if (source_of(metric) == ios_events::kEnergy) energy_.push_back(keyed);
    if (source_of(metric) == ios_events::kNetwork) network_.push_back(keyed);
  }
}

const RawValue& SmallSources::app_reading(const RawEvent& event) const {
  return event.value.find(context_.target.running() ? context_.target.pid : -1);
}

void SmallSources::feed_energy(const RawEvent& event) {
  const RawValue& reading = app_reading(event);
  if (!reading.has_keys()) return;
  for (const Keyed& keyed : energy_) keyed.slot->set(context_.time_of(event), amount(reading, keyed.key));
}

void SmallSources::feed_network(const RawEvent& event) {
  constexpr double kMaxUnixSeconds = 4e9;
  const RawValue& reading = app_reading(event);
  if (!reading.has_keys()) return;
  const Nanos arrival = context_.time_of(event);
  const double seconds = reading["time"].unix_seconds().value_or(0);
  // Whole microseconds are all that a double keeps of a date.
  const Nanos time =
      seconds > 0 && seconds < kMaxUnixSeconds ? std::llround(seconds * 1e6) * kMicrosecond : arrival;
  for (const Keyed& keyed : network_) {
    keyed.slot->count(arrival, amount(reading, keyed.key), time, context_.target.generation);
  }
}

void SmallSources::feed_connections(const RawEvent& event) {
  constexpr std::int64_t kOpened = 1;
  constexpr std::int64_t kTraffic = 2;
  constexpr std::int64_t kTcp = 1;
  if (std::exchange(connections_of_, context_.target.generation) != context_.target.generation)
    connections_.clear();
  const std::optional<std::int64_t> kind = event.value.at(0).integer();
  const RawValue& fields = event.value.at(1);
  if (kind == kOpened && fields.at(3).integer() == context_.target.pid && fields.at(7).integer() == kTcp) {
    if (connections_.size() == kMaxConnections) connections_.erase(connections_.begin());
    if (const std::optional<std::int64_t> serial = fields.at(6).integer()) connections_.insert(*serial);
  }
  if (kind != kTraffic || !connections_.contains(fields.at(9).integer().value_or(-1))) return;
  // A connection that has timed no packet yet says 0.
  const Measured seconds = amount(fields.at(8));
  if (seconds && *seconds > 0)
    slot("ios.app.network.round_trip").set(context_.time_of(event), times(seconds, 1000), 1);
}

Measured SmallSources::power(const RawValue& battery, Measured milliamps) const {
  const auto is_set = [&](std::string_view key) {
    const Measured value = flag(battery, key);
    return value && *value > 0;
  };
  if (context_.on_usb || is_set("ExternalConnected") || is_set("IsCharging")) {
    return Measured::missing(reason::kOnCable);
  }
  if (!milliamps) return milliamps;
  // A running phone draws something.
  if (*milliamps >= 0) return Measured::missing(reason::kOutOfRange);
  const Measured microwatts = times(amount(battery, "Voltage"), -*milliamps);
  return microwatts ? Measured(*microwatts / 1000) : microwatts;
}

void SmallSources::feed_battery(const RawEvent& event) {
  const Nanos time = context_.time_of(event);
  const RawValue& battery = event.value;
  const Measured milliamps = signed_amount(battery, "InstantAmperage");
  const Measured hundredths = signed_amount(battery, "Temperature");
  slot("ios.device.battery.level").set(time, at_most(amount(battery, "CurrentCapacity"), 100));
  slot("ios.device.battery.charging").set(time, flag(battery, "IsCharging"));
  slot("ios.device.battery.current").set(time, milliamps);
  slot("ios.device.battery.voltage").set(time, amount(battery, "Voltage"));
  slot("ios.device.battery.temperature").set(time, hundredths ? Measured(*hundredths / 100) : hundredths);
  slot("ios.device.battery.power").set(time, power(battery, milliamps));
}

}  // namespace frameowl::metrics::ios
