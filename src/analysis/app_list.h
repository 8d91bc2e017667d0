#pragma once

#include <string_view>
#include <vector>

#include "analysis/frames/trace_view.h"
#include "analysis/result/app.h"

namespace frameowl {

// Every process as an app, with all its frames, and its start-ups within `window`.
std::vector<App> find_apps(const TraceView& view, Interval window, unsigned threads);

// Keeps those with that pid or name; else those whose name contains `wanted`. Throws if there is none.
void select_apps(std::vector<App>& apps, std::string_view wanted);

// Whether the trace has anything to say about the app.
bool is_worth_listing(const Run& trace, const App& app);

// Puts the app under test first, and Android's own last.
void order_apps(const Run& trace, std::vector<App>& apps);

// By its whole name, or its pid.
bool is_named(const App& app, std::string_view wanted);

}  // namespace frameowl
