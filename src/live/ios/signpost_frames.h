#pragma once

#include <deque>
#include <optional>
#include <string_view>

#include "live/ios/context.h"

namespace frameowl::metrics::ios {

// The frames of Core Animation's signposts, for the same seconds as the display's swaps, and apart from them.
class SignpostFrames {
 public:
  explicit SignpostFrames(Context& context);

  void started(Nanos time);
  void stopped(std::string_view why) { why_ = why; }
  void target_moved(Nanos time) { from_ = std::max(from_, time); }
  void feed(const RawEvent& event);

 private:
  // Empty if the second that the tick tells of was watched.
  std::string_view why_missing(const Projector::Moment& moment) const;
  Measured rate(const Projector::Moment& moment) const;
  Measured longest(const Projector::Moment& moment) const;

  Context& context_;
  // Since the recording's start, in order.
  std::deque<Nanos> frames_;
  // All frames of the app from the one to the other have come.
  Nanos from_ = 0;
  Nanos until_ = 0;
  std::optional<std::uint64_t> sequence_;
  std::string_view why_ = reason::kWarmup;
};

}  // namespace frameowl::metrics::ios
