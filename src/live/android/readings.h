#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "live/projector/projector.h"
#include "model/raw_event.h"

namespace frameowl::metrics::android {

// The battery's current has not yet shown which unit it is in.
constexpr std::string_view kUnitUnknown = "unit-unknown";
// Another tool has replaced the battery's values with its own.
constexpr std::string_view kOverridden = "overridden";

// A raw event, with its times counted from the recording's start.
struct Answer {
  Answer(const RawEvent& raw, Nanos recording_start);

  // A time in the event's value, which cannot be after its arrival.
  Nanos time_of(std::string_view field) const;

  const RawEvent& event;
  std::string_view text;
  Nanos start;
  Nanos arrival;
  Nanos asked;
};

// Hands readings to the projector. Ids are given without "android.".
class Readings {
 public:
  explicit Readings(const Plan& plan) : projector_(plan) {}

  Projector& projector() { return projector_; }
  Slot& slot(std::string_view id) { return projector_.slot(full(id)); }
  Slot& slot(std::string_view id, std::string_view instance, Nanos lifetime = kMaxAge) {
    return projector_.slot(full(id), instance, lifetime);
  }
  // `why` is published until the next reading, also across a restart of the app.
  void lack(std::string_view id, std::string_view why = reason::kUnsupported) {
    projector_.clear(full(id), why);
  }
  // Nothing becomes `why`.
  void set(std::string_view id, Nanos arrival, std::optional<double> value,
           std::string_view why = reason::kUnsupported);
  void set_percent(std::string_view id, Nanos arrival, std::optional<double> value, std::string_view why);
  // The metric is read only once in `period`, so it is not stale until two have passed.
  void expect_within(std::string_view id, Nanos arrival, Nanos period) {
    fresh_until_[full(id)] = arrival + 2 * period;
  }
  // A number of the catalog that is measured once a run.
  void set_once(std::string_view number, Nanos arrival, double value);
  // Why a text gave no value: there is none, or its form is unknown. That is marked, once for each `origin`.
  std::string_view explain(Nanos arrival, std::string_view origin, std::string_view text);

  Tick publish(Nanos time);

 private:
  static std::string full(std::string_view id) { return "android." + std::string(id); }

  Projector projector_;
  std::map<std::string, Nanos> fresh_until_;
  std::set<std::string, std::less<>> explained_;
};

}  // namespace frameowl::metrics::android
