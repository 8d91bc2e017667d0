#pragma once

#include <cstdint>

namespace frameowl {

// A pointer for each thread, which is released when that thread ends. It stands in for a thread_local with a
// destructor, which MinGW runs only after it has freed the object. Make it static.
class ThreadSlot {
 public:
  explicit ThreadSlot(void (*release)(void*));

  // Null until this thread has set it.
  void* get() const;
  // The pointer that it replaces is not released.
  void set(void* value) const;

 private:
  std::uint64_t key_;
};

}  // namespace frameowl
