#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/live/tick.h"

namespace frameowl {

// Who was recorded. Text that the phone did not tell is empty.
struct Subject {
  // "ios" or "android".
  std::string platform;
  std::string phone_id;
  std::string phone_name;
  std::string model;
  std::string os;
  // "usb" or "wifi", at the start.
  std::string connection;
  bool simulated = false;
  std::string app_id;
  std::string app_name;
  std::string app_version;
  // Such as a metric that will be missing, and what would bring it.
  std::vector<std::string> warnings;
  // As Capture::conditions: runs that differ here are not comparable.
  std::map<std::string, std::string> conditions;
};

// With the raw events, all that decides what is published.
struct Plan {
  std::string platform;
  std::string app_id;
  // Ids of the registry.
  std::vector<std::string> metrics;
  // The host's clock at the recording's start, as in RawEvent::arrival.
  Nanos start = 0;
  // The version of each formula and policy by its name, as in {"device-gpu-gauge", "device-gpu-gauge.v2"}.
  std::map<std::string, std::string> versions;
};

struct RecordingInfo {
  // kInterrupted: the recorder died, or had to stop.
  enum class State : std::uint8_t { kRunning, kFinished, kInterrupted };

  Subject subject;
  Plan plan;
  State state = State::kRunning;
  std::int64_t started_unix_ms = 0;
  Nanos duration = 0;
  // How long it was meant to last; 0 if it was to go on until stopped.
  Nanos planned_duration = 0;
  // Up to when the phone had told of its frames, once the run has ended; 0 if that is not known.
  Nanos frames_known_until = 0;
  std::map<std::string, std::string> tags;
  // Why the run cannot pass a gate, such as a failed test command. Empty for a good run.
  std::vector<std::string> failures;
};

// One metric over time. It has a value or a reason for each tick from `first_tick` until it ceased to exist.
struct Series {
  SeriesKey key;
  // An index into the ticks.
  std::size_t first_tick = 0;
  // NaN where missing.
  std::vector<double> values;
  // An index into `reason_names` for each value; 0 where it was measured.
  std::vector<std::uint8_t> reasons;
  // Each outlives every recording. The second stands for a tick that had no sample of this series.
  std::vector<std::string_view> reason_names = {"", "absent"};
  // Sample::length of each value. It may be shorter than `values`, and then the rest are 0.
  std::vector<Nanos> lengths;

  // Empty at a tick that had no sample of it.
  std::optional<Measured> at(std::size_t tick) const {
    if (tick < first_tick || tick - first_tick >= values.size()) return std::nullopt;
    const std::uint8_t reason = reasons[tick - first_tick];
    if (reason == 1) return std::nullopt;
    return reason == 0 ? Measured(values[tick - first_tick]) : Measured::missing(reason_names[reason]);
  }
};

// A file kept inside a recording. Its bytes are read on request.
struct Attachment {
  static constexpr const char* kScreenshot = "screenshot";
  static constexpr const char* kTrace = "trace";

  std::int64_t id = 0;
  Nanos time = 0;
  std::string kind;
  // For a trace, the JSON of describe_attached().
  std::string description;
  std::size_t size = 0;
};

// What a recording published, as its file has it; run_of() makes it a run. Each list is in order of time.
struct Recording {
  // Empty unless it was read from a file.
  std::string path;
  RecordingInfo info;
  std::vector<Nanos> ticks;
  // In order of their first sample.
  std::vector<Series> series;
  std::vector<Present> frames;
  std::vector<Mark> marks;
  std::vector<Attachment> attachments;
  // Times whose part of the file failed its checksum.
  std::vector<Interval> damaged;
};

}  // namespace frameowl
