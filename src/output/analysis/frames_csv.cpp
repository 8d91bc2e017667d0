#include "catalog/language.h"
#include "output/analysis/analysis_views.h"
#include "output/table/csv_row.h"

namespace frameowl {
namespace {

void add_row(const Run& run, const App& app, const Frame& frame, std::string& out) {
  const std::optional<Nanos> empty;
  // A frame of which only the showing is known starts with the one before it. A row of framestats may not
  // end.
  const bool is_bare = frame.source >= FrameSource::kFramestats && frame.span.empty();
  const bool is_row = frame.source == FrameSource::kFramestats;
  CsvRow row(out);
  row << (app.pid != 0 || !app.processes.empty() ? app.pid : empty) << app.name << run.strings[frame.layer]
      << frame.token << name_of(frame.source) << (is_bare && !is_row ? empty : frame.span.start)
      << (is_bare && is_row ? empty : frame.span.end) << frame.deadline << frame.present
      << name_of(frame.verdict) << name_of(frame.blame) << (frame.ui ? frame.ui->span.start : empty)
      << (frame.ui ? frame.ui->span.length() : empty);
  for (const auto state :
       {&StateTimes::running, &StateTimes::runnable, &StateTimes::sleeping, &StateTimes::blocked}) {
    row << (frame.ui_states ? (*frame.ui_states).*state : empty);
  }
  const Share* const top = frame.incident != kNone ? &app.incidents[frame.incident].top() : nullptr;
  row << frame.render_time << (top != nullptr ? info_of(top->culprit.cause).id : "")
      << (top != nullptr ? catalog::spelled(top->full_text()) : "") << std::int64_t{run.capture.simulated};
}

}  // namespace

std::string frames_csv(const Run& run, const Analysis& analysis) {
  std::string out =
      "pid,process,layer,token,source,start_ns,end_ns,deadline_ns,present_ns,verdict,blame,ui_start_ns,ui_ns,"
      "ui_running_ns,ui_runnable_ns,ui_sleeping_ns,ui_blocked_ns,render_ns,cause,culprit,simulated\n";
  for (const App& app : analysis.apps) {
    for (const Frame& frame : app.frames) add_row(run, app, frame, out);
  }
  return out;
}

}  // namespace frameowl
