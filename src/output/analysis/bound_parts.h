#pragma once

#include "analysis/result/bound.h"
#include "output/analysis/json_parts.h"
#include "output/analysis/text_parts.h"

// An app's engine, its pace and what limits it.
namespace frameowl {
namespace summary_text {

Message pace_text(const Pace& pace);
// As in "CPU-bound at 40 FPS, on UnityMain."
Message limit_text(const Bound& bound);
// The same, and how sure that is.
Message bound_text(const Bound& bound);
// Each is empty where there is nothing to say.
Message work_text(const Bound& bound);
Message headroom_text(const Bound& bound);

void add_pace_and_bound(TerminalText& out, const App& app);

}  // namespace summary_text

namespace result_json {

// Adds "pace" and "bound".
void add_pace_and_bound(Json& object, const FrameSummary& summary);

}  // namespace result_json
}  // namespace frameowl
