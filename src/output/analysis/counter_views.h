#pragma once

#include "json/json.h"
#include "output/analysis/text_parts.h"

// Counters, the GPU's stages and other tools' figures. Each adds nothing to a result that lacks them.
namespace frameowl {

namespace result_json {
void add_app_counters(Json& object, const App& app);
void add_gpu_counters(Json& object, const Analysis& analysis);
}  // namespace result_json

namespace summary_text {
void add_app_counters(TerminalText& out, const App& app);
void add_gpu_counters(TerminalText& out, const Analysis& analysis);
void add_flutter_steps(TerminalText& out, const App& app);
void add_tools_figures(TerminalText& out, const App& app);
}  // namespace summary_text

}  // namespace frameowl
