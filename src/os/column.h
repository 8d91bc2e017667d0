#pragma once

#include <cstddef>
#include <vector>

namespace frameowl {

void* allocate_column(std::size_t bytes);
void free_column(void* start, std::size_t bytes);

// Packs columns into huge pages, which cost a sixth of the small ones that they replace.
template <class Item>
struct ColumnAllocator {
  using value_type = Item;

  ColumnAllocator() = default;
  template <class Other>
  explicit ColumnAllocator(const ColumnAllocator<Other>& /*other*/) {}

  Item* allocate(std::size_t count) { return static_cast<Item*>(allocate_column(count * sizeof(Item))); }
  void deallocate(Item* start, std::size_t count) { free_column(start, count * sizeof(Item)); }
  bool operator==(const ColumnAllocator&) const = default;
};

// For what a trace has by the million. Reserve it once: room that it outgrows is not used again.
template <class Item>
using Column = std::vector<Item, ColumnAllocator<Item>>;

}  // namespace frameowl
