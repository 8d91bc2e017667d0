#include "os/thread_slot.h"

#include <pthread.h>

#include <new>

namespace frameowl {

ThreadSlot::ThreadSlot(void (*release)(void*)) {
  pthread_key_t key{};
  if (pthread_key_create(&key, release) != 0) throw std::bad_alloc();
  key_ = key;
}

void* ThreadSlot::get() const { return pthread_getspecific(static_cast<pthread_key_t>(key_)); }
void ThreadSlot::set(void* value) const { pthread_setspecific(static_cast<pthread_key_t>(key_), value); }

}  // namespace frameowl
