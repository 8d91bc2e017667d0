#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/result/culprit.h"
#include "analysis/result/frame.h"

namespace frameowl {

// A thread, told so that it can be shown without its trace.
struct NamedThread {
  // kNone in a recording, which keeps the trace apart.
  ThreadId id = kNone;
  // 0 for no thread.
  std::int64_t tid = 0;
  std::string name;
};

// Time lost to one culprit, beyond what the app's typical frame spends there.
struct Share {
  Culprit culprit;
  Nanos lost = 0;
  // What differs between incidents, such as "CPU 2 at 300 of 1400 MHz".
  std::vector<Phrase> details;
  // The longest single stretch of it, and where that was.
  Interval evidence;
  NamedThread thread;
  // The thread that it waited for, or that had its CPU.
  NamedThread counterpart;
  // The slices and functions around the culprit, outermost first, ending with it.
  std::vector<std::string> stack;

  Message detail() const;
  // The culprit, then the detail in brackets.
  Message full_text() const;
};

// One line of a call tree. Calls of one name under one parent are one.
struct Call {
  // 0 for a thread; then its slices, and in those the functions that were sampled.
  std::uint32_t depth = 0;
  std::string name;
  // Within the incident. Calls too small to be listed count as their parent's own time.
  Nanos total = 0;
  Nanos self = 0;
  // Of slices; for a function, of its samples, from which its times are estimated.
  std::uint32_t count = 0;
  bool sampled = false;
  // For a thread.
  std::int64_t tid = 0;
};

// A late or dropped frame with those that it made late, or a stall of the UI thread.
struct Incident {
  enum class Kind { kFrame, kStall };

  Kind kind = Kind::kFrame;
  Interval span;
  // The sum of the breakdown.
  Nanos lost = 0;
  // Not empty. The cause that lost most comes first, and within a cause the largest share.
  std::vector<Share> breakdown;
  // The late or dropped frames that belong to it.
  std::size_t frames = 0;
  // The threads on its critical path.
  std::vector<NamedThread> threads;
  // What those did on that path. A call comes before those inside it, and the longer before the shorter.
  std::vector<Call> calls;
  // When its first frame should have been finished. A stall has none.
  std::optional<Nanos> deadline;

  const Share& top() const { return breakdown.front(); }
  Cause cause() const { return top().culprit.cause; }
};

std::string_view name_of(Incident::Kind kind);

// "CULPRIT (DETAIL)", or the culprit alone.
Message with_detail(const Message& culprit, const Message& detail);

// The culprit's form for frames that a recording shows as late, and for which its trace had no incident.
constexpr const char* kUnexplainedForm = "unexplained";

// Puts shares in the order of Incident::breakdown.
void order_shares(std::vector<Share>& shares);

// Makes it lose that much, shared as before. It must have lost something.
void scale_to(Nanos lost, Incident& incident);

// All shares of an app's incidents with one culprit.
struct CulpritTotal {
  Culprit culprit;
  Nanos lost = 0;
  std::size_t frames = 0;
  std::size_t stalls = 0;
  // Indices into App::incidents; the one where it lost most comes first.
  std::vector<std::size_t> incidents;
};

// Most time lost first.
std::vector<CulpritTotal> rank_culprits(const std::vector<Incident>& incidents);

// What was found in a trace that a recording keeps, or in a stretch of one that it streamed.
struct AttachedTrace {
  std::int64_t attachment = 0;
  // In the recording: when the frame that it was saved for was shown, or its trigger was fired.
  Nanos time = 0;
  // Such as "a frame of 250 ms", "a key press" or "app_ui_jank".
  Phrase trigger;
  // False if it lost events, so that causes may be missing.
  bool complete = true;
  // In order of time, on the trace's own clock.
  std::vector<Incident> incidents;
  // What to add to that clock to get the recording's, if the two were bridged.
  std::optional<Nanos> offset;
  // The incident that the trigger was about.
  std::optional<std::size_t> subject;

  std::optional<Nanos> time_of(const Incident& incident) const {
    return offset ? std::optional(incident.span.start + *offset) : std::nullopt;
  }
};

}  // namespace frameowl
