#pragma once

#include "base/error.h"
#include "model/run.h"

namespace frameowl {

// Fills Run::observed from what a finished trace holds, and from its losses. Before `complete_from`, not
// every CPU was being recorded. A gap in one writer's packets is left to its reader, which knows whose they
// were.
void observe_trace(Run& run, Nanos complete_from = 0);

// The same for a file of rows or totals, which has these sources for all of its span.
void observe_rows(Run& run, const std::vector<Source>& sources);

// Something is missing from `span`, and nothing says of which source.
void doubt_all_sources(Run& run, Interval span, std::string_view reason);

// The file is two traces, one after the other, and neither saw `between`.
void note_join(Run& run, Interval between);
// For two that hold the same time, where each event would count twice.
Error refusal_of_overlap();
// For a format of which a file holds only one.
Error refusal_of_second_trace();

}  // namespace frameowl
