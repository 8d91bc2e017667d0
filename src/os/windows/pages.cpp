#include "os/pages.h"

#include <memory>
#include <new>

#include "os/host_calls.h"
#include "os/windows/win32.h"

namespace frameowl {

void* map_pages(std::size_t size, std::size_t alignment) {
  std::size_t room = size + alignment;
  void* const reserved = VirtualAlloc(nullptr, room, MEM_RESERVE, PAGE_NOACCESS);
  if (reserved == nullptr) throw std::bad_alloc();
  void* start = reserved;
  std::align(alignment, size, start, room);
  if (VirtualAlloc(start, size, MEM_COMMIT, PAGE_READWRITE) != nullptr) return start;
  VirtualFree(reserved, 0, MEM_RELEASE);
  throw std::bad_alloc();
}

void unmap_pages(void* start, std::size_t /*size*/) {
  MEMORY_BASIC_INFORMATION facts{};
  VirtualQuery(start, &facts, sizeof facts);
  VirtualFree(facts.AllocationBase, 0, MEM_RELEASE);
}

// They need a right that users do not have.
void prefer_huge_pages(void* /*start*/, std::size_t /*size*/) {}

std::shared_ptr<void> host::map_file(int number, std::uint64_t offset, std::size_t size) {
  SYSTEM_INFO system{};
  GetSystemInfo(&system);
  const std::size_t lead = offset % system.dwAllocationGranularity;
  const std::uint64_t first = offset - lead;
  const Descriptor section =
      win32::owned(CreateFileMappingW(win32::handle_of(number), nullptr, PAGE_READONLY, 0, 0, nullptr));
  if (!section) return nullptr;
  void* const start = MapViewOfFile(win32::handle_of(section), FILE_MAP_READ, static_cast<DWORD>(first >> 32),
                                    static_cast<DWORD>(first), lead + size);
  if (!win32::succeeded(start != nullptr)) return nullptr;
  return {static_cast<char*>(start) + lead, [start](void*) { UnmapViewOfFile(start); }};
}

}  // namespace frameowl
