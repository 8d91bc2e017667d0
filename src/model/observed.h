#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "base/interval_set.h"

namespace frameowl {

// What can be observed, and lost, apart from the others.
enum class Source : std::uint8_t {
  kFrames,  // those of Run::surfaces
  kFrameTimeline,
  kSlices,
  kScheduling,
  kStacks,
  kHeap,
  kHitches,
  kHangs,
  kSeries,  // the phone answered with any sample at all
};

// As outputs and the catalog spell it, such as "frame-timeline".
std::string_view name_of(Source source);

// A stretch that was not seen, and why. The reason is a literal, and an id of the catalog's reasons.
struct Gap {
  Interval span;
  std::string_view reason;

  bool operator==(const Gap&) const = default;
};

// How much of a window a source saw.
struct Coverage {
  Nanos seen = 0;
  // What was due and not seen, in order of time. The last may reach past the end of a run that was cut short.
  std::vector<Gap> unseen;
  // Stretches that count as seen, though something is missing from them at moments that are not known.
  std::vector<Gap> doubtful;

  bool is_whole() const { return unseen.empty() && doubtful.empty(); }
  Nanos unseen_length() const;
  // Of the time that was due, from 0 to 1. It is 0 if nothing was seen.
  double share() const;
};

// When one source was really observed. All time is unseen until it is seen or excused, so that a loss which
// nobody has named is still a loss. A later call overrides an earlier one.
class Observed {
 public:
  Observed() = default;
  explicit Observed(Interval span) : seen_(span) {}

  void see(Interval span);
  // Nothing was due: a warm-up, the start that a ring let go, or an app that was not in front.
  void excuse(Interval span);
  // `span` may lie after the run's end, for time that it was meant to last.
  void lose(Interval span, std::string_view reason);
  // Something is missing from it, but nothing says when.
  void doubt(Interval span, std::string_view reason) { doubts_.push_back({span, reason}); }

  const IntervalSet& seen() const { return seen_; }
  const IntervalSet& excused() const { return excused_; }
  // Of the part of `window` in `run`, which is the run's span. A window that reaches the run's end also has
  // what was lost after it.
  Coverage coverage(Interval window, Interval run) const;

 private:
  struct Lost {
    std::string_view reason;
    IntervalSet time;
  };

  IntervalSet seen_;
  IntervalSet excused_;
  std::vector<Lost> lost_;
  std::vector<Gap> doubts_;
};

}  // namespace frameowl
