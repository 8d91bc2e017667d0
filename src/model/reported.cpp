#include "model/reported.h"

#include "model/run.h"

namespace frameowl {

void set_reported(Run& trace, Reported reported) {
  for (ReportedApp& app : reported.apps) {
    for (ReportedSurface& surface : app.surfaces) surface.layer = trace.strings.intern(surface.name);
  }
  trace.reported = std::make_shared<Reported>(std::move(reported));
}

}  // namespace frameowl
