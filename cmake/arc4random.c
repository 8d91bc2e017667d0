// GCC's C++ library calls this for std::random_device. It came with glibc 2.36, and is all that would keep the
// packages from running on Ubuntu 22.04.
#include <errno.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/random.h>

uint32_t arc4random(void) {
  uint32_t value;
  while (getrandom(&value, sizeof value, 0) != sizeof value) {
    if (errno != EINTR) abort();
  }
  return value;
}
