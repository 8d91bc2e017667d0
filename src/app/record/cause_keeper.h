#pragma once

#include <functional>
#include <string>

#include "analysis/recording/incident_finder.h"
#include "app/record/excerpts.h"
#include "app/record/ranking.h"
#include "devices/live/trace_source.h"

namespace frameowl::recorder {

// Stretches of a trace to what a recording keeps of them: each incident, the time that was searched, and
// excerpts. For one thread, and with no clock of its own.
class CauseKeeper {
 public:
  struct Outputs {
    std::function<void(Attachment, std::string bytes)> attach;
    // Follows the attachment that holds its incidents.
    std::function<void(CauseNews)> tell;
    // The recording's length, once it has ended; else kMaxTime.
    std::function<Nanos()> end = [] { return kMaxTime; };
  };

  // `start` is the recording's, as in Plan::start.
  CauseKeeper(AnalysisOptions options, Nanos start, Outputs outputs);

  // Until the source ends. Also when that throws, all that it gave has been attached.
  void follow(devices::TraceSource& source);
  // Tells of the gaps before the first search and after the last.
  void conclude(Nanos end);
  bool searched_anything() const { return searched_until_.has_value(); }

 private:
  void take(Stretch stretch);
  void note_beginning(Nanos time);
  void excuse_ragged_start(Nanos searched_from);
  std::vector<Interval> note_searched(const IntervalSet& searched, Nanos offset);
  void save_searched();
  void save_excerpts();

  const Nanos start_;
  const Outputs outputs_;
  IncidentFinder finder_;
  Ranker ranker_;
  Excerpts excerpts_;
  Nanos excerpts_due_ = kExcerptPeriod;
  // The end of the searched time on the trace's clock, and the part of that time which is not saved yet.
  std::optional<Nanos> searched_until_;
  Interval unsaved_;
  Interval before_search_;
  bool unsaved_lacks_frames_ = false;
  bool has_begun_ = false;
};

}  // namespace frameowl::recorder
