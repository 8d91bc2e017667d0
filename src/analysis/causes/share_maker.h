#pragma once

#include "analysis/causes/critical_path.h"
#include "analysis/causes/culprit_slices.h"
#include "analysis/result/incident.h"

namespace frameowl {

// Names the culprit of spans that have one cause and one place, and gathers the evidence.
class ShareMaker {
 public:
  ShareMaker(const TraceView& view, const CriticalPath& path) : view_(view), run_(view.trace), path_(path) {}

  // All but its time. `span` is the one that stands for the part best.
  Share make(const PathSpan& span, const SpansInSlice& part) const;

 private:
  Place place_on(ThreadId thread) const;
  Place place_of_waiter(const PathSpan& span) const;
  std::string process_label(ThreadId thread) const;
  Phrase thread_phrase(ThreadId thread, ThreadId seen_from) const;
  Phrase activity_of(ThreadId thread, const PathSpan& wait) const;
  void blame_compositor(Share& share) const;
  void blame_no_thread(Share& share, const PathSpan& span) const;
  void blame_cpu_users(Share& share, const PathSpan& span, const SpansInSlice& part) const;
  void blame_slow_cpu(Share& share, const PathSpan& span) const;
  void blame_lock_owner(Share& share, const PathSpan& span) const;
  void add_other_party(Share& share, const PathSpan& span) const;

  const TraceView& view_;
  const Run& run_;
  const CriticalPath& path_;
};

}  // namespace frameowl
