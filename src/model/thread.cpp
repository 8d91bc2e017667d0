#include "model/thread.h"

#include <algorithm>

namespace frameowl {

SliceId Thread::slice_at(Nanos time) const {
  const SliceId after = first_slice_from(time + 1);
  SliceId slice = after == 0 ? kNone : after - 1;
  while (slice != kNone && slices[slice].end <= time) slice = slices[slice].parent;
  return slice;
}

SliceId Thread::first_slice_from(Nanos time) const {
  return std::ranges::lower_bound(slices, time, {}, &Slice::start) - slices.begin();
}

std::span<const Slice> Thread::descendants(SliceId slice) const {
  std::size_t end = slice + 1;
  while (end < slices.size() && slices[end].parent != kNone && slices[end].parent >= slice) ++end;
  return std::span(slices).subspan(slice + 1, end - slice - 1);
}

std::span<const StateChange> Thread::states_from(Nanos time) const {
  auto first = std::ranges::upper_bound(states, time, {}, &StateChange::start);
  if (first != states.begin()) --first;
  return {first, states.end()};
}

}  // namespace frameowl
