#pragma once

#include "analysis/result/app.h"
#include "analysis/result/health.h"
#include "model/run.h"

// What --from and --to do to a late frame that lies across them.
namespace frameowl {

// Leaves the frames that start in the window, and a late one inside which it starts. Returns the last of
// those before it, by which its first janks are told.
std::vector<Frame> keep_frames_in(Interval window, App& app);

// A frame that is known only as shown counts where that was, which may be after a window that holds most of
// it.
void note_frame_cut_by(Interval window, const Run& run, Health& health);

// No incident keeps more lost time than the window holds of it. `whole` is the run's span.
void limit_incidents_to(Interval window, Interval whole, App& app);

}  // namespace frameowl
