#include "output/analysis/text_parts.h"

namespace frameowl::summary_text {

void add_startups(TerminalText& out, const Run& run, const App& app) {
  for (const Startup& startup : first_few(app.startups)) {
    const Message first = startup.first_frame_ms ? say("first frame after {:.0f} ms", *startup.first_frame_ms)
                                                 : say("its first frame is not in the trace");
    const Message whole =
        startup.fully_drawn_ms ? say("fully drawn after {:.0f} ms", *startup.fully_drawn_ms) : "";
    out.labelled(say("Start-up"), say("{} at {:.3f} s: {}", name_of(startup.kind),
                                      seconds_into(run, startup.start), say_joined({first, whole})));
  }
  add_remainder(out, app.startups.size());
}

}  // namespace frameowl::summary_text
