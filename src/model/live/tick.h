#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/measured.h"
#include "base/units.h"
#include "model/present.h"

// What is derived from a phone's raw events. Times count from the recording's start, on the host's clock.
namespace frameowl {

constexpr Nanos kTickPeriod = kSecond;

struct SeriesKey {
  // An id of the registry.
  std::string metric;
  // The core, thread, rail or counter; empty for a metric that has only one series.
  std::string instance;

  // As a column is headed: "android.device.cpu.core_usage[3]".
  std::string text() const { return instance.empty() ? metric : metric + "[" + instance + "]"; }
  auto operator<=>(const SeriesKey&) const = default;
};

// How a gauge's value, or its absence, came to be published.
struct Receipt {
  std::string policy;
  std::string formula;
  // Names the raw event; empty if there was none.
  std::string source_id;
  std::optional<Nanos> age;
  // False if the source had been published before.
  bool novel = false;

  bool operator==(const Receipt&) const = default;
};

struct Sample {
  SeriesKey series;
  Measured value;
  std::optional<Receipt> receipt;
  // Of a rate: the time that it was measured over, up to about its tick. 0 stands for one tick.
  Nanos length = 0;
};

// A moment of a recording.
struct Mark {
  // Set by the user: a scene lasts until the next one, a marker is a moment.
  static constexpr const char* kScene = "scene";
  static constexpr const char* kMarker = "marker";
  // Derived. "disconnected", "reconnected", "background", "foreground", "exit", "restart" and "layer" inform;
  // these three fail the run.
  static constexpr const char* kCrash = "crash";
  static constexpr const char* kNotResponding = "anr";
  static constexpr const char* kMemoryKill = "memory-kill";
  // These two only carry data, which run_of() takes out of the marks: a line of the app's log, as
  // "W Tag: text", and a number that is measured once a run, as "pss_after_mib=182.5".
  static constexpr const char* kLogLine = "log";
  static constexpr const char* kReading = "reading";

  Nanos time = 0;
  std::string kind;
  std::string text;

  bool by_user() const { return kind == kScene || kind == kMarker; }
  bool is_data() const { return kind == kLogLine || kind == kReading; }
  bool fails_run() const { return kind == kCrash || kind == kNotResponding || kind == kMemoryKill; }
  bool operator==(const Mark&) const = default;
};

// All that is published at one multiple of kTickPeriod.
struct Tick {
  Nanos time = 0;
  // One for each series that exists now.
  std::vector<Sample> samples;
  // Those that have become known since the last tick, in order of time.
  std::vector<Present> frames;
  std::vector<Mark> marks;
  // The one after the last: it holds only what no tick had published when the phone was let go.
  bool closing = false;
};

}  // namespace frameowl
