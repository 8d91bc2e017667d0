#pragma once

#include <cstddef>
#include <memory>

namespace frameowl {

constexpr std::size_t kPageBlockSize = std::size_t{2} << 20;

// kPageBlockSize bytes that go back to the system, not to the allocator, when let go.
// A `huge` block costs one page fault instead of 512, but all of it is resident at once.
std::shared_ptr<void> map_page_block(bool huge);

}  // namespace frameowl
