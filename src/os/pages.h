#pragma once

#include <cstddef>

namespace frameowl {

constexpr std::size_t kHugePageBytes = std::size_t{2} << 20;

// Fresh memory that goes back to the system, not to the allocator, when it is unmapped.
void* map_pages(std::size_t size, std::size_t alignment = kHugePageBytes);
void unmap_pages(void* start, std::size_t size);

// For memory that is about to be filled: a huge page takes one fault instead of 512, but is resident at once.
void prefer_huge_pages(void* start, std::size_t size);

// A new last item. Room that is never used costs nothing, and each move touches new pages, so it grows in
// leaps.
template <class Vector>
auto& extend(Vector& items) {
  if (items.size() == items.capacity()) {
    Vector larger;
    larger.reserve(8 * items.size() + 8);
    prefer_huge_pages(larger.data(), larger.capacity() * sizeof(items[0]));
    larger.assign(items.begin(), items.end());
    items.swap(larger);
  }
  return items.emplace_back();
}

}  // namespace frameowl
