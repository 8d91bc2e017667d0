#pragma once

#include <optional>

#include "analysis/result/app.h"
#include "model/reported.h"

// Each adds what one kind of report tells to an app, whose numbers start out as missing.
namespace frameowl::reported {

// The rows of framestats that start in the window.
void add_rendered_frames(const ReportedApp& source, Interval window, App& app);

// Presents in the window, from SurfaceFlinger or from Instruments.
void add_shown_frames(const ReportedApp& source, FrameSource kind, Interval window, App& app);

// The summary of gfxinfo. It gives the app's counts only if there are no rows.
void add_totals(const ReportedApp& source, App& app);

// `is_exact` is false where the run lasted at least as long as the window, but may have been longer.
void add_hitches(const ReportedApp& source, Interval window, bool is_exact, App& app);
void add_hangs(const ReportedApp& source, Interval window, bool is_exact, App& app);

void add_benchmark(const Benchmark& benchmark, App& app);

// Adds `prefix` + "p50" + `suffix`, and likewise P90, P95 and P99.
void add_percentiles(std::string_view prefix, std::string_view suffix, const Distribution& values,
                     std::vector<NamedValue>& to);

}  // namespace frameowl::reported
