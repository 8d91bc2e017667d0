#include "live/android/readings.h"

#include <fmt/core.h>

#include <algorithm>

#include "import/dumpsys/text.h"

namespace frameowl::metrics::android {
namespace {

constexpr Nanos kLongestAnswer = 3600 * kSecond;
constexpr std::size_t kQuotedBytes = 120;

}  // namespace

Answer::Answer(const RawEvent& raw, Nanos recording_start)
    : event(raw),
      text(raw.value["text"].text()),
      start(recording_start),
      arrival(raw.arrival - recording_start),
      asked(time_of("asked")) {}

Nanos Answer::time_of(std::string_view field) const {
  return std::clamp(event.value[field].integer().value_or(event.arrival), event.arrival - kLongestAnswer,
                    event.arrival) -
         start;
}

void Readings::set(std::string_view id, Nanos arrival, std::optional<double> value, std::string_view why) {
  if (!value) return lack(id, why);
  slot(id).set(arrival, *value);
}

void Readings::set_percent(std::string_view id, Nanos arrival, std::optional<double> value,
                           std::string_view why) {
  if (value && (*value < 0 || *value > 100)) return lack(id, reason::kOutOfRange);
  set(id, arrival, value, why);
}

void Readings::set_once(std::string_view number, Nanos arrival, double value) {
  projector_.mark(arrival, Mark::kReading, fmt::format("{}={:.3f}", number, value));
}

std::string_view Readings::explain(Nanos arrival, std::string_view origin, std::string_view text) {
  for (const std::string_view line : dumpsys::trimmed_lines(text)) {
    if (line.empty()) continue;
    if (explained_.emplace(origin).second) {
      projector_.mark(
          arrival, std::string(reason::kUndecoded),
          say("{} answered in an unknown form: {}", origin, line.substr(0, kQuotedBytes)).english());
    }
    return reason::kUndecoded;
  }
  return reason::kUnsupported;
}

Tick Readings::publish(Nanos time) {
  Tick tick = projector_.publish(time);
  for (Sample& sample : tick.samples) {
    if (sample.value || sample.value.reason() != reason::kStale) continue;
    const auto found = fresh_until_.find(sample.series.metric);
    if (found != fresh_until_.end() && time <= found->second)
      sample.value = Measured::missing(reason::kNoNewSample);
  }
  return tick;
}

}  // namespace frameowl::metrics::android
