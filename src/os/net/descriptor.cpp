#include "os/descriptor.h"

#include "os/host_calls.h"
#include "os/net/asio.h"

namespace frameowl {

Descriptor::~Descriptor() {
  if (socket_ == nullptr && number_ >= 0) host::close_file(number_);
  delete socket_;
}

}  // namespace frameowl
