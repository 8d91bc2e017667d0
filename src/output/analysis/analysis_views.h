#pragma once

#include <string>
#include <string_view>

#include "analysis/result/analysis.h"
#include "model/run.h"

namespace frameowl {

// `file` is the trace's name as the user gave it.
std::string analysis_json(const Run& run, const Analysis& analysis, std::string_view file,
                          unsigned threads = 1);
std::string analysis_text(const Run& run, const Analysis& analysis, std::string_view file, bool colour);
std::string frames_csv(const Run& run, const Analysis& analysis);

}  // namespace frameowl
