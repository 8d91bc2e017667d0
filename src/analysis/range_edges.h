#pragma once

#include "analysis/result/app.h"

// What --from and --to do to a late frame that lies across them.
namespace frameowl {

// Leaves the frames that start in the window, and a late one inside which it starts.
void keep_frames_in(Interval window, App& app);

// No incident keeps more lost time than the window holds of it. `whole` is the run's span.
void limit_incidents_to(Interval window, Interval whole, App& app);

}  // namespace frameowl
