#pragma once

#include <memory>

#include "analysis/analyze.h"

namespace frameowl {

// The steps that depend on what a run has. analyze() takes every run through them in this order, and does
// between them what is the same for all.
class AnalysisSteps {
 public:
  AnalysisSteps(const Run& run, const AnalysisOptions& options, Analysis& analysis)
      : run_(run), options_(options), analysis_(analysis) {}
  virtual ~AnalysisSteps() = default;
  AnalysisSteps(const AnalysisSteps&) = delete;
  AnalysisSteps& operator=(const AnalysisSteps&) = delete;

  // Every app, with its frames in the window.
  virtual void list_apps() = 0;
  // The incidents of the apps that were chosen, and which causes could not have shown.
  virtual void explain() = 0;
  // Their numbers, and the findings.
  virtual void conclude() = 0;

 protected:
  const Run& run_;
  const AnalysisOptions& options_;
  Analysis& analysis_;
};

// Android's threads, in which the frames are found.
std::unique_ptr<AnalysisSteps> android_threads(const Run& run, const AnalysisOptions& options,
                                               Analysis& analysis);
// An iPhone's threads. Core Animation has judged the frames, and lists the late ones as hitches.
std::unique_ptr<AnalysisSteps> apple_threads(const Run& run, const AnalysisOptions& options,
                                             Analysis& analysis);
// A followed app's frames and series, and the incidents of the traces that were kept.
std::unique_ptr<AnalysisSteps> live_series(const Run& run, const AnalysisOptions& options,
                                           Analysis& analysis);
// Frames, their stages and totals, as a dump or an export lists them.
std::unique_ptr<AnalysisSteps> listed_rows(const Run& run, const AnalysisOptions& options,
                                           Analysis& analysis);

}  // namespace frameowl
