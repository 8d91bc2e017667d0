#pragma once

#include <string>
#include <string_view>

#include "analysis/result/analysis.h"
#include "model/trace.h"

namespace frameowl {

// `file` is the trace's name as the user gave it.
std::string analysis_json(const Trace& trace, const Analysis& analysis, std::string_view file);
std::string analysis_text(const Trace& trace, const Analysis& analysis, std::string_view file, bool colour);
std::string frames_csv(const Trace& trace, const Analysis& analysis);

}  // namespace frameowl
