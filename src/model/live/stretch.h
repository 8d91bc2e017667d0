#pragma once

#include <functional>
#include <string>

#include "model/run.h"

namespace frameowl {

// The last few seconds of a trace that is still being recorded. It overlaps the one before it, unless that
// was the last of its trace.
struct Stretch {
  // On the trace's clock. What was lost inside `whole` is in Run::observed.
  Run run;
  // All events of this time have arrived. The run may have some from before and after it.
  Interval whole;
  // The app's name or pid in the run, if that is not the id which the user gave.
  std::string app;
  // What to add to the trace's clock to get the host's, as in RawEvent::arrival.
  Nanos offset = 0;
  // Its trace has ended or broken off, so that nothing in it will be completed.
  bool is_last = false;
  // It shows an earlier time again, since frames of that time have only now been reported.
  bool is_second_look = false;
  // A file that `analyze` opens, with that part of the run. May be empty. Valid until the next stretch.
  std::function<std::string(Interval)> excerpt;
};

}  // namespace frameowl
