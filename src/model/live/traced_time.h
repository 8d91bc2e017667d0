#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/run.h"

// What `record --causes` keeps, as attachments that have a description and no bytes.
namespace frameowl {

// Its description is that of a trace, with the incidents that were found at one moment.
constexpr const char* kIncidentsAttachment = "incidents";
// It says which time was searched for incidents. The first is empty, and says that the search began. A later
// empty one says when the trace did.
constexpr const char* kTracedAttachment = "traced";
constexpr std::string_view kTraceLost = "trace-lost";
// A trace may take this long to begin, and its end may fall this short of the run's.
constexpr Nanos kLongestLeadIn = 3 * kSecond;
constexpr Nanos kLongestTraceTail = kSecond;

// False for those two.
bool is_file(const Attachment& attachment);
std::vector<Attachment> files_of(const Run& run);

struct TracedTime {
  Interval span;
  // Ids of the causes that the trace has lacked the sources for, up to then.
  std::vector<std::string> unchecked_causes;
  // The trace showed no frame of the app then, which is a loss if the recording has some.
  bool lacks_frames = false;
};

Attachment attachment_of(const TracedTime& traced);
// Empty for another kind, and for one that cannot be read.
std::optional<TracedTime> traced_time_of(const Attachment& attachment);

// When a recording's threads were traced. Empty if it was made without --causes.
std::optional<Observed> observe_tracing(const Run& run);
// It was made with --causes on a phone that would not trace, and so has none of these attachments.
bool was_trace_refused(const Run& run);
// True for a recording that was made with --causes.
inline bool has_live_causes(const Run& run) {
  return run.capture.live && run.observed.contains(Source::kScheduling);
}

}  // namespace frameowl
