#pragma once

#include <vector>

#include "analysis/result/time_use.h"
#include "output/analysis/json_parts.h"
#include "output/analysis/text_parts.h"

// Where an app's time went, for the terminal and for `--json`.
namespace frameowl {

namespace summary_text {

// Shows those of `findings` that are the app's and stand out, and takes them from the list.
void add_what_stands_out(TerminalText& out, const App& app, std::vector<Finding>& findings);
void add_time_use(TerminalText& out, const App& app);

}  // namespace summary_text

namespace result_json {

Json section_json(const Section& section);
// Adds "sections" and "time_use".
void add_time_use(Json& object, const App& app);

}  // namespace result_json
}  // namespace frameowl
