#pragma once

#include <optional>
#include <string>

#include "analysis/result/analysis.h"
#include "model/run.h"

namespace frameowl {

struct AnalysisOptions {
  // A name or a pid; empty for all apps.
  std::string app;
  // From the start of the trace.
  std::optional<Nanos> from;
  std::optional<Nanos> to;
  unsigned threads = 1;
  // False leaves App::frames of a recording empty, which saves 55 MB for each hour of it.
  bool list_frames = true;
  // The pace that frames are judged against. Without it, the one that the run was recorded with, if any.
  std::optional<double> target_fps = {};
  // Of a trace: only health, and the frames and incidents of the app that is named in full, if it has that.
  bool incidents_only = false;
};

Analysis analyze(const Run& run, const AnalysisOptions& options);

}  // namespace frameowl
