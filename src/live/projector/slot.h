#pragma once

#include <optional>
#include <string_view>

#include "base/measured.h"
#include "base/units.h"
#include "catalog/reasons.h"

namespace frameowl::metrics {

constexpr Nanos kMaxAge = 2 * kSecond;

// What one series holds between its source and the next tick. Policy sample-once.v1: a reading is published
// at most once, and only while it is at most kMaxAge old. Times count from the recording's start.
class Slot {
 public:
  // A gauge's reading, which replaces one that still waits. Readings with a `weight`, such as the time that
  // each covers, are averaged instead. NaN and infinity become missing.
  void set(Nanos arrival, Measured value, double weight = 0);
  // Formula counter-rate.v1: the change of `total` per second of the phone's own clock. The first reading,
  // the first of a new `generation` and one that fell give no rate.
  void count(Nanos arrival, Measured total, Nanos device_time, std::int64_t generation = 0);
  // Forgets everything, so that no rate spans this moment. `why` is published until the next reading.
  void clear(std::string_view why = reason::kWarmup);
  // The same, but the reason of an earlier clear(), such as a service that the phone lacks, stays.
  void forget_readings() {
    if (last_arrival_) clear();
  }

  Measured take(Nanos time);
  // The time over which the last rate that was taken had been counted; 0 for a gauge.
  Nanos taken_length() const { return taken_length_; }
  // Empty since a clear().
  std::optional<Nanos> last_arrival() const { return last_arrival_; }

 private:
  struct Reading {
    Nanos arrival = 0;
    Measured value;
    double weight = 0;
    Nanos length = 0;
  };
  struct Total {
    double value = 0;
    Nanos device_time = 0;
    std::int64_t generation = 0;
  };

  static Reading merged(const Reading& older, Reading newer);

  std::optional<Reading> older_;
  std::optional<Reading> newest_;
  std::optional<Total> total_;
  std::optional<Nanos> last_arrival_;
  Nanos taken_length_ = 0;
  // Empty after a measured value.
  std::string_view why_ = reason::kWarmup;
};

}  // namespace frameowl::metrics
