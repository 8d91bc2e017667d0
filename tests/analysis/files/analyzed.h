#pragma once

#include <gmock/gmock.h>

#include "analysis/analyze.h"
#include "base/error.h"
#include "import/open_run.h"
#include "output/analysis/analysis_views.h"
#include "tests/support/files.h"

namespace frameowl::test {

inline Measured value_in(const std::vector<NamedValue>& values, std::string_view name) {
  const auto found = std::ranges::find(values, name, &NamedValue::name);
  return found == values.end() ? Measured::missing("no such value") : found->value;
}

// A file, taken the way that every command takes it.
struct Analyzed {
  explicit Analyzed(Run opened, const AnalysisOptions& options = {})
      : trace(std::move(opened)), analysis(analyze(trace, options)) {}
  explicit Analyzed(std::string_view bytes, const AnalysisOptions& options = {})
      : Analyzed(read_any_trace(open_memory(bytes), "file", 1), options) {}

  const App& app() const { return analysis.apps.at(0); }
  // Of the first app. The number throws if it is missing, and the reason is empty if it is not.
  double operator[](std::string_view name) const { return *value_in(named_values(app()), name); }
  std::string_view why_not(std::string_view name) const {
    const Measured value = value_in(named_values(app()), name);
    return value ? "" : value.reason();
  }
  // The kinds of those that make it partial.
  std::vector<std::string> faults() const {
    std::vector<std::string> kinds;
    for (const Problem& problem : analysis.health.problems) {
      if (problem.makes_partial) kinds.push_back(problem.kind);
    }
    EXPECT_EQ(analysis.health.complete, kinds.empty());
    return kinds;
  }
  std::string text() const { return analysis_text(trace, analysis, "file", false); }
  std::string json() const { return analysis_json(trace, analysis, "file"); }
  std::string csv() const { return frames_csv(trace, analysis); }

  Run trace;
  Analysis analysis;
};

// Also writes each output, so that the sanitizers see them.
inline std::string refusal_of(std::string_view bytes, const AnalysisOptions& options = {}) {
  try {
    const Analyzed result(bytes, options);
    return result.text().empty() || result.json().empty() || result.csv().empty() ? "" : "accepted";
  } catch (const Error& error) {
    return error.what();
  }
}

inline std::string capture(const std::string& path) { return read_file(shared_path("captures/" + path)); }

}  // namespace frameowl::test
