#pragma once

#include "analysis/result/app.h"
#include "model/run.h"

// Each rule adds what one table of the run tells to an app, whose numbers start out as missing.
namespace frameowl::phone_tools {

// One process's rows of those tables.
struct Rows {
  const Run& run;
  std::vector<const Surface*> surfaces;
  std::vector<const Delay*> delays;
  std::vector<const Tally*> tallies;
  std::optional<double> target_fps;

  // The one that is of no iteration, or null.
  const Tally* tally(std::string_view name) const;
};

// The rows of framestats that start in the window.
void add_rendered_frames(const Rows& source, Interval window, App& app);

// The summary of gfxinfo. It gives the app's counts only if there are no rows.
void add_totals(const Rows& source, App& app);
// Empty unless the app's rows leave out most of the frames that its totals count, or lack janky ones.
Message doubt_of_rows(const App& app);

// `is_exact` is false where the run lasted at least as long as the window, but may have been longer.
void add_hitches(const Rows& source, Interval window, bool is_exact, App& app);
void add_hangs(const Rows& source, Interval window, bool is_exact, App& app);

void add_benchmark(const Rows& source, App& app);
// Leaves out the package of each benchmark's class, unless that is all that tells two apart.
void shorten_benchmark_names(std::vector<App>& apps);

// Empty if they are too few for percentiles.
Distribution for_percentiles(std::vector<double> values);
// Adds `prefix` + "p50" + `suffix`, and likewise P90, P95 and P99.
void add_percentiles(std::string_view prefix, std::string_view suffix, std::vector<double> samples,
                     std::vector<NamedValue>& to);
// Of App::more_values.
Measured value_of(const App& app, std::string_view name);

}  // namespace frameowl::phone_tools
