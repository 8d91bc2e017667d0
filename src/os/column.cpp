#include "os/column.h"

#include <atomic>
#include <cstdint>
#include <new>
#include <utility>

#include "os/pages.h"
#include "os/thread_slot.h"

// Clang has this header only with its sanitizers' runtime.
#if __has_include(<sanitizer/asan_interface.h>)
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(start, bytes)
#define ASAN_UNPOISON_MEMORY_REGION(start, bytes)
#endif

namespace frameowl {
namespace {

constexpr std::size_t kRegionBytes = std::size_t{32} << 20;
// Larger columns have pages of their own.
constexpr std::size_t kLargestShared = kRegionBytes / 4;
constexpr std::size_t kCacheLine = 64;

// The head of kRegionBytes that are aligned to their size, so a column's address tells its region.
struct alignas(kCacheLine) Region {
  // Its columns, and the thread that is filling it.
  std::atomic<std::size_t> users = 1;
  std::size_t used = sizeof(Region);
};

Region* map_region() {
  auto* const start = static_cast<char*>(map_pages(kRegionBytes, kRegionBytes));
  // A small trace would not fill the first.
  prefer_huge_pages(start + kHugePageBytes, kRegionBytes - kHugePageBytes);
  return new (start) Region();
}

// Up to the next cache line, and never empty, so that ASan sees an overrun.
std::size_t gap_after(std::size_t bytes) { return kCacheLine - bytes % kCacheLine; }

void release_region(void* region) {
  if (--static_cast<Region*>(region)->users == 0) unmap_pages(region, kRegionBytes);
}

}  // namespace

void* allocate_column(std::size_t bytes) {
  if (bytes > kLargestShared) {
    void* const start = map_pages(bytes);
    prefer_huge_pages(start, bytes);
    return start;
  }
  static const ThreadSlot filled(release_region);
  auto* region = static_cast<Region*>(filled.get());
  if (region != nullptr && region->users == 1) region->used = sizeof(Region);
  const std::size_t room = bytes + gap_after(bytes);
  if (region == nullptr || region->used + room > kRegionBytes) {
    Region* const full = std::exchange(region, map_region());
    filled.set(region);
    if (full != nullptr) release_region(full);
  }
  ++region->users;
  char* const start = reinterpret_cast<char*>(region) + region->used;
  region->used += room;
  ASAN_POISON_MEMORY_REGION(start + bytes, gap_after(bytes));
  return start;
}

void free_column(void* start, std::size_t bytes) {
  if (bytes > kLargestShared) return unmap_pages(start, bytes);
  ASAN_UNPOISON_MEMORY_REGION(static_cast<char*>(start) + bytes, gap_after(bytes));
  const std::size_t offset = reinterpret_cast<std::uintptr_t>(start) % kRegionBytes;
  release_region(static_cast<char*>(start) - offset);
}

}  // namespace frameowl
