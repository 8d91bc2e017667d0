#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <utility>

#include "live/projector/projector.h"
#include "model/live/ios_events.h"
#include "model/live/kernel_record.h"
#include "model/raw_event.h"

namespace frameowl::metrics::ios {

// Bridges the phone's ticks to the recording's time, from the best of the readings of its clock.
class PhoneClock {
 public:
  // The phone gave `reply` to machTimeInfo at some moment within `host`. Returns its time then.
  std::optional<Nanos> read(const RawValue& reply, Interval host);

  // Empty before the first reading, and for what cannot be a time.
  std::optional<Nanos> device_time(const RawValue& ticks) const;
  Nanos to_recording(Nanos device_time) const { return device_time + offset_; }
  double tick_length() const {
    return static_cast<double>(timebase_.numerator) / static_cast<double>(timebase_.denominator);
  }
  const kdebug::Timebase& timebase() const { return timebase_; }

 private:
  kdebug::Timebase timebase_;
  Nanos offset_ = 0;
  Nanos error_ = 0;
  std::optional<Nanos> read_at_;
};

struct Target {
  std::int64_t pid = 0;
  std::int64_t generation = 0;
  std::int64_t epoch = 0;
  std::optional<ios_events::AppState> state;

  bool in_front() const { return state == ios_events::AppState::kForeground; }
  bool running() const { return state && state != ios_events::AppState::kNotRunning; }
};

// What every part of the engine knows.
struct Context {
  explicit Context(const Plan& plan) : projector(plan), start(plan.start) {}

  // Since the recording's start.
  Nanos time_of(const RawEvent& event) const { return since_start(event.arrival); }
  // A damaged file can hold any number.
  Nanos since_start(Nanos host_time) const { return bounded(host_time) - bounded(start); }
  static Nanos bounded(Nanos time) { return std::clamp(time, -kMaxTime / 8, kMaxTime / 8); }

  Projector projector;
  Nanos start = 0;
  PhoneClock clock;
  Target target;
  std::int64_t reconnects = 0;
  bool on_usb = false;
  // 0 if the phone has not told.
  double page_size = 0;
  double cores = 0;
  // The app's newest use of the CPU, in percent of a core, and its time on the phone's clock.
  std::optional<std::pair<Interval, double>> app_cpu;
};

// A finite number that is not a boolean, and not negative.
inline Measured amount(const RawValue& value) {
  const std::optional<double> number = value.number();
  if (!number || !std::isfinite(*number)) return Measured::missing(reason::kNotANumber);
  return *number < 0 ? Measured::missing(reason::kOutOfRange) : Measured(*number);
}

// The same of a dictionary's entry, which a phone may lack.
inline Measured amount(const RawValue& dictionary, std::string_view key) {
  for (std::size_t i = 0; i < dictionary.keys().size(); ++i) {
    if (dictionary.keys()[i].text() == key) return amount(dictionary.at(i));
  }
  return Measured::missing(reason::kUnsupported);
}

inline Measured times(Measured value, double factor) { return value ? Measured(*value * factor) : value; }

inline Measured at_most(Measured value, double limit) {
  return value && *value > limit ? Measured::missing(reason::kOutOfRange) : value;
}

}  // namespace frameowl::metrics::ios
