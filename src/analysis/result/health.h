#pragma once

#include <map>
#include <string>
#include <vector>

#include "analysis/result/cause.h"
#include "base/message.h"
#include "model/observed.h"

namespace frameowl {

struct Problem {
  // Stable, such as "kernel-buffer-overrun".
  std::string kind;
  // What happened, and what to change.
  Message message;
  // False for a note.
  bool makes_partial = false;
  // Those that it touches. None stands for all, as for a run that failed.
  std::vector<Source> sources;
};

constexpr std::string_view kPossibleFreeze = "possible-freeze";
constexpr std::string_view kStillScreen = "still-screen";

struct Health {
  bool complete = true;
  // Those that make the result partial come first.
  std::vector<Problem> problems;
  // Causes that the trace lacks the sources to find.
  std::vector<Cause> unchecked_causes;
  // Of the analyzed window, for each source that was recorded.
  std::map<Source, Coverage> coverage;
  // The app was in front and drew nothing, with no evidence that nothing was due. No frame time holds these.
  std::vector<Interval> possible_freezes;

  // Of the source that frames come from; null if there is none.
  const Coverage* of_frames() const {
    for (const Source source : {Source::kFrames, Source::kFrameTimeline, Source::kSlices}) {
      if (const auto found = coverage.find(source); found != coverage.end()) return &found->second;
    }
    return nullptr;
  }
};

}  // namespace frameowl
