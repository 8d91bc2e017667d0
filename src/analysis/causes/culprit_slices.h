#pragma once

#include <span>
#include <vector>

#include "analysis/causes/path_span.h"
#include "analysis/frames/trace_view.h"

namespace frameowl {

// Spans that lie inside slices of one name and one chain of parents.
struct SpansInSlice {
  // Those slices' labels, outermost first; empty for time in no slice, or in many.
  std::vector<StringId> labels;
  // The outermost of them that says more than the framework's steps do, and is the app's own if any is.
  // 0 for none.
  StringId context = 0;
  std::vector<const PathSpan*> spans;
  // What is left after the culprits: the spans are in various slices below those.
  bool is_remainder = false;
  bool in_own_section = false;
};

// Divides spans of one thread among the few most specific slices that account for their weight.
// A `phase` is that of all the spans.
std::vector<SpansInSlice> divide_by_slice(const TraceView& view, std::span<const PathSpan* const> spans,
                                          UiPhase phase = UiPhase::kOther);

}  // namespace frameowl
