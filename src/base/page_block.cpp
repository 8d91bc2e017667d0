#include "base/page_block.h"

#include <sys/mman.h>

#include <new>

namespace frameowl {

std::shared_ptr<void> map_page_block([[maybe_unused]] bool huge) {
  // Twice the size always holds an aligned block, and the untouched rest costs nothing.
  constexpr std::size_t kMapped = 2 * kPageBlockSize;
  void* const mapping = mmap(nullptr, kMapped, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapping == MAP_FAILED) throw std::bad_alloc();
  void* block = mapping;
  std::size_t room = kMapped;
  std::align(kPageBlockSize, kPageBlockSize, block, room);
#ifdef MADV_HUGEPAGE
  if (huge) madvise(block, kPageBlockSize, MADV_HUGEPAGE);
#endif
  return {block, [mapping](void*) { munmap(mapping, kMapped); }};
}

}  // namespace frameowl
