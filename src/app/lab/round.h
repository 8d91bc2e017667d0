#pragma once

#include <string>
#include <vector>

#include "app/lab/attempt.h"
#include "base/measured.h"

namespace frameowl::lab {

constexpr const char* kRecordingFile = "recording.frameowl";
constexpr const char* kCsvFile = "samples.csv";
constexpr const char* kJsonlFile = "samples.jsonl";

// What one round's files say about the metric. Times count from the recording's start.
struct Round {
  struct Point {
    Nanos time = 0;
    // The mean of the metric's series, if each has a value.
    Measured value;
    // By the fixture's own formula on its own frames, for a metric that it has.
    Measured truth;
  };
  struct Step {
    int level = 0;
    Interval span;
  };

  // One for each tick.
  std::vector<Point> points;
  std::vector<Step> steps;
  Nanos duration = 0;
  // Of the graphics service's samples.
  std::vector<Nanos> gauge_arrivals;
  // What the recording tells against its source.
  std::vector<Message> anomalies;
  // Where raw events, stored samples, CSV and JSONL differ.
  std::vector<Message> disagreements;
};

// Throws Failed unless the leg has a whole recording of the fixture on the chosen phone.
Round read_round(const Attempt& attempt, const std::string& leg);

}  // namespace frameowl::lab
