#pragma once

#include <string>
#include <vector>

#include "analysis/result/cause.h"
#include "analysis/result/frame.h"

namespace frameowl {

// Time lost to one cause in one place, beyond what the app's typical frame spends there.
struct Share {
  Cause cause = Cause::kUnknown;
  UiPhase phase = UiPhase::kOther;
  Nanos lost = 0;
  // The culprit, as in "obtainView on the UI thread". The same text in every incident that has it.
  std::string where;
  // What differs between incidents, such as "CPU 2 at 300 MHz; typical frames run at 1400 MHz". May be empty.
  std::string detail;
  // The longest single stretch of it; its thread is kNone where no thread is to blame.
  Work evidence;
  // The thread that it waited for, or that had its CPU.
  ThreadId counterpart = kNone;
  // The slices around the culprit, outermost first, ending with it.
  std::vector<std::string> stack;

  std::string full_text() const { return detail.empty() ? where : where + " (" + detail + ")"; }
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
  std::vector<ThreadId> threads;

  const Share& top() const { return breakdown.front(); }
};

std::string_view name_of(Incident::Kind kind);

// All shares of an app's incidents with one cause and culprit.
struct Culprit {
  Cause cause = Cause::kUnknown;
  UiPhase phase = UiPhase::kOther;
  std::string where;
  Nanos lost = 0;
  std::size_t frames = 0;
  std::size_t stalls = 0;
  // Indices into App::incidents; the one where it lost most comes first.
  std::vector<std::size_t> incidents;

  std::string_view usual_fix() const {
    return cause == Cause::kUiWork ? info_of(phase).usual_fix : info_of(cause).usual_fix;
  }
};

}  // namespace frameowl
