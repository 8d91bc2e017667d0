#pragma once

#include <string>
#include <vector>

#include "app/record/ranking.h"
#include "app/trace/results.h"
#include "model/live/recording.h"

// What `record` and `replay` find.
namespace frameowl::recorder {

struct RecordedRun {
  std::string path;
  RecordingInfo info;
  // The app's crashes and the like.
  std::vector<Mark> failing_marks;
  // Why it lacks what it was started for: the app never ran, the phone was away at the end, or it was
  // stopped early.
  std::vector<Message> shortfalls;
  std::optional<tracing::FlightSummary> flight;
  std::optional<Ranking> causes;
};

struct Replay {
  struct Difference {
    Nanos time = 0;
    // A series, "frames" or "marks".
    std::string what;
    std::string stored;
    std::string derived;
  };

  std::string path;
  RecordingInfo info;
  std::size_t events = 0;
  std::size_t ticks = 0;
  std::size_t samples = 0;
  std::size_t frames = 0;
  std::size_t differences = 0;
  std::vector<Difference> first_differences;
};

}  // namespace frameowl::recorder
