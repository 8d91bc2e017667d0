#include "base/seek.h"

#include <gtest/gtest.h>

#include <vector>

namespace frameowl {
namespace {

TEST(Seek, FindsWhatABinarySearchFindsFromAnyStart) {
  for (std::size_t size = 0; size < 70; ++size) {
    std::vector<Nanos> times(size);
    for (std::size_t at = 0; at < size; ++at) times[at] = static_cast<Nanos>(at / 3 * 2);
    for (std::size_t near = 0; near < size + 2; ++near) {
      for (Nanos time = -1; time < 50; ++time) {
        const auto expected = static_cast<std::size_t>(std::ranges::upper_bound(times, time) - times.begin());
        ASSERT_EQ(seek_after(times, near, time, std::identity()), expected)
            << size << " " << near << " " << time;
      }
    }
  }
}

}  // namespace
}  // namespace frameowl
