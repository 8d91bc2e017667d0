#include "base/page_block.h"

#include <sys/mman.h>

#include <new>

namespace frameowl {

void prefer_huge_pages([[maybe_unused]] void* start, [[maybe_unused]] std::size_t size) {
#ifdef MADV_HUGEPAGE
  if (std::align(kPageBlockSize, kPageBlockSize, start, size) != nullptr) {
    madvise(start, size / kPageBlockSize * kPageBlockSize, MADV_HUGEPAGE);
  }
#endif
}

std::shared_ptr<void> map_page_block(bool huge) {
  // Twice the size always holds an aligned block, and the untouched rest costs nothing.
  constexpr std::size_t kMapped = 2 * kPageBlockSize;
  void* const mapping = mmap(nullptr, kMapped, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapping == MAP_FAILED) throw std::bad_alloc();
  void* block = mapping;
  std::size_t room = kMapped;
  std::align(kPageBlockSize, kPageBlockSize, block, room);
  if (huge) prefer_huge_pages(block, kPageBlockSize);
  return {block, [mapping](void*) { munmap(mapping, kMapped); }};
}

}  // namespace frameowl
