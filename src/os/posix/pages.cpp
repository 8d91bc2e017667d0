#include "os/pages.h"

#include <sys/mman.h>
#include <unistd.h>

#include <memory>
#include <new>

#include "os/host_calls.h"

namespace frameowl {
namespace {

std::size_t in_whole_pages(std::size_t size) {
  return (size + kHugePageBytes - 1) / kHugePageBytes * kHugePageBytes;
}

}  // namespace

void* map_pages(std::size_t size, std::size_t alignment) {
  const std::size_t kept = in_whole_pages(size);
  std::size_t room = kept + alignment;
  void* const mapping = mmap(nullptr, room, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
  if (mapping == MAP_FAILED) throw std::bad_alloc();
  void* start = mapping;
  std::align(alignment, kept, start, room);
  if (start != mapping) munmap(mapping, kept + alignment - room);
  munmap(static_cast<char*>(start) + kept, room - kept);
  return start;
}

void unmap_pages(void* start, std::size_t size) { munmap(start, in_whole_pages(size)); }

void prefer_huge_pages([[maybe_unused]] void* start, [[maybe_unused]] std::size_t size) {
#ifdef MADV_HUGEPAGE
  if (std::align(kHugePageBytes, kHugePageBytes, start, size) != nullptr) {
    madvise(start, size / kHugePageBytes * kHugePageBytes, MADV_HUGEPAGE);
  }
#endif
}

std::shared_ptr<void> host::map_file(int number, std::uint64_t offset, std::size_t size) {
  const std::size_t lead = offset % sysconf(_SC_PAGESIZE);
  void* const start =
      mmap(nullptr, lead + size, PROT_READ, MAP_PRIVATE, number, static_cast<off_t>(offset - lead));
  if (start == MAP_FAILED) return nullptr;
  return {static_cast<char*>(start) + lead, [start, length = lead + size](void*) { munmap(start, length); }};
}

}  // namespace frameowl
