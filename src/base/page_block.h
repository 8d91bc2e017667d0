#pragma once

#include <cstddef>
#include <memory>

namespace frameowl {

constexpr std::size_t kPageBlockSize = std::size_t{2} << 20;

// kPageBlockSize bytes that go back to the system, not to the allocator, when let go.
// A `huge` block costs one page fault instead of 512, but all of it is resident at once.
std::shared_ptr<void> map_page_block(bool huge);

// For memory that is about to be filled: one huge page costs a tenth of the small ones that it replaces.
void prefer_huge_pages(void* start, std::size_t size);

template <class Column>
void reserve_column(Column& column, std::size_t count) {
  column.reserve(count);
  prefer_huge_pages(column.data(), count * sizeof(column[0]));
}

// A new last item. Room that is never used costs nothing, and each move touches new pages, so it grows in
// leaps.
template <class Column>
auto& extend_column(Column& column) {
  if (column.size() == column.capacity()) reserve_column(column, 8 * column.size() + 8);
  return column.emplace_back();
}

}  // namespace frameowl
