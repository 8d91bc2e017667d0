#pragma once

#include <cstdint>
#include <set>
#include <utility>

#include "analysis/frames/trace_view.h"

namespace frameowl {

// During a transition an app moves layers that system_server owns, called leashes, with its own frames.
// FrameTimeline lists those frames under the owner; their incidents are the drawing app's.
class Leashes {
 public:
  explicit Leashes(const TraceView& view);

  // It moved a leash, and is no frame of the leash's owner.
  bool is_lent(const Frame& frame) const;
  // Whatever became of its own layer, it moved a leash too late.
  bool moved_one_late(const Frame& frame) const;

 private:
  // A process and a vsync's token.
  using Key = std::pair<ProcessId, std::int64_t>;

  const TraceView& view_;
  std::set<Key> lent_;
  std::set<Key> late_;
};

}  // namespace frameowl
