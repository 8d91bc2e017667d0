#pragma once

#include "devices/wire/stream.h"
#include "os/sockets.h"

namespace frameowl::devices {

// Its peer has sent these bytes and hung up, so no read waits. A socket takes only some thousands at once.
inline Stream stream_of(std::string_view bytes) {
  auto [near, far] = socket_pair();
  [[maybe_unused]] const auto sent = write(far.number(), bytes.data(), bytes.size());
  return {std::move(near), "the phone"};
}

}  // namespace frameowl::devices
