#pragma once

#include <fmt/core.h>

#include <string>
#include <string_view>

#include "analysis/result/recording_summary.h"
#include "model/live/recording.h"
#include "output/terminal/terminal_text.h"

// What the terminal's summary says of only some kinds of file.
namespace frameowl::summary_text {

constexpr std::size_t kRowsShown = 8;

inline std::string number(const Measured& value, int decimals = 1) {
  return value ? fmt::format("{:.{}f}", *value, decimals) : "-";
}

inline void add_remainder(TerminalText& out, std::size_t count, std::size_t shown) {
  if (count > shown)
    out.line("  ", fmt::format("and {} more; --json lists all", count - shown), TerminalText::Style::kFaint);
}

// One of App::more_values; missing if it has none of that name.
Measured value_of(const App& app, std::string_view name);

// The totals of gfxinfo, hitches and hangs, or a benchmark's metrics.
void add_reported_values(TerminalText& out, const App& app);

// Phone, build and tags.
void add_subject(TerminalText& out, const RecordingInfo& info);
// Metrics, scenes, aging, marks and traces.
void add_recording(TerminalText& out, const RecordingSummary& summary);

}  // namespace frameowl::summary_text
