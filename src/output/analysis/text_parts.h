#pragma once

#include <fmt/core.h>

#include <span>
#include <string>
#include <string_view>

#include "analysis/result/analysis.h"
#include "analysis/result/recording_summary.h"
#include "model/live/recording.h"
#include "model/run.h"
#include "output/terminal/terminal_text.h"

// The parts of the terminal's summary, a file for each subject. analysis_text.cpp puts them in order.
namespace frameowl::summary_text {

using Style = TerminalText::Style;

constexpr std::size_t kRowsShown = 8;

inline std::string number(const Measured& value, int decimals = 1) {
  return value ? fmt::format("{:.{}f}", *value, decimals) : "-";
}

inline std::string rounded_ms(Nanos time) { return number(to_ms(time), time < 10 * kMillisecond ? 1 : 0); }

inline double seconds_into(const Run& run, Nanos time) { return to_seconds(time - run.span.start); }

inline bool is_trace(const Run& run) { return !run.lacks_threads(); }

template <class Items>
auto first_few(const Items& items, std::size_t most = kRowsShown) {
  return std::span(items).first(std::min(most, std::size(items)));
}

inline void add_remainder(TerminalText& out, std::size_t count, std::size_t shown = kRowsShown) {
  if (count > shown) out.line("  ", say("and {} more; --json lists all", count - shown), Style::kFaint);
}

// What the file is, and whether it is whole.
void add_source(TerminalText& out, const Run& run, const Analysis& analysis, std::string_view file);
// The problems that do not change the answer.
void add_notes(TerminalText& out, const Run& run, const Health& health);

// As in "3 of 200 frames late (1.5%), 1 dropped".
Message verdict_of(const App& app);
void add_statistics(TerminalText& out, const App& app);

void add_culprits(TerminalText& out, const Run& run, const App& app);
void add_startups(TerminalText& out, const Run& run, const App& app);
// `other_apps` are those that the summary does not show in full.
void add_findings(TerminalText& out, const Run& run, const std::vector<Finding>& findings,
                  std::span<const App> other_apps);

// One of App::more_values; missing if it has none of that name.
Measured value_of(const App& app, std::string_view name);
// The totals of gfxinfo, hitches and hangs, or a benchmark's metrics.
void add_phone_tools_values(TerminalText& out, const App& app);

// Phone, build and tags.
void add_subject(TerminalText& out, const RecordingInfo& info);
// Metrics, scenes, aging, marks and traces.
void add_recording(TerminalText& out, const RecordingSummary& summary);

}  // namespace frameowl::summary_text
