#pragma once

#include "analysis/causes/cpu_speeds.h"
#include "analysis/causes/critical_path.h"
#include "analysis/causes/culprit_slices.h"
#include "analysis/result/incident.h"

namespace frameowl {

// Puts a share into words.
class ShareText {
 public:
  ShareText(const TraceView& view, const CpuSpeeds& speeds, const CriticalPath& path)
      : view_(view), trace_(view.trace), speeds_(speeds), path_(path) {}

  // Sets `where` and `detail` from the share's slices, and from the span that stands for it best.
  void fill(Share& share, const Span& span, const SpansInSlice& slices) const;

 private:
  std::string thread_text(ThreadId thread) const;
  std::string process_text(ThreadId thread) const;
  std::string slices_text(const SpansInSlice& slices) const;
  std::string activity_of(ThreadId thread, Interval time) const;
  ThreadId lock_owner(const Span& span) const;
  void fill_without_thread(Share& share, const Span& span) const;
  void fill_compositor(Share& share) const;
  void fill_contention(Share& share, const Span& span) const;
  void add_counterpart(Share& share, const Span& span) const;

  const TraceView& view_;
  const Run& trace_;
  const CpuSpeeds& speeds_;
  const CriticalPath& path_;
};

}  // namespace frameowl
