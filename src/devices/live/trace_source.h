#pragma once

#include <optional>

#include "model/live/stretch.h"

namespace frameowl::devices {

// A trace of one phone, for as long as a recording lasts. It runs from its construction on, and its
// destruction leaves nothing on the phone.
class TraceSource {
 public:
  virtual ~TraceSource() = default;

  // Waits until the trace has grown, for about a second. The stretch reaches back to `keep_from`, on the
  // trace's clock, as far as a bounded memory allows; what is older is not asked for again. A lost link ends
  // the trace, and another begins when the phone is back. Empty once the last stretch after finish() has been
  // given. Throws if there can be no more.
  virtual std::optional<Stretch> next(Nanos keep_from) = 0;
  // Ends the trace at about this moment. Any thread may call it, and it does not wait.
  virtual void finish() = 0;
};

}  // namespace frameowl::devices
