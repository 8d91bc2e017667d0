#include "os/descriptor.h"

#include <unistd.h>

namespace frameowl {

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

}  // namespace frameowl
