#pragma once

#include <cstdint>
#include <memory>

#include "os/sockets.h"
#include "server/http.h"

namespace frameowl::server {

// HTTP and WebSockets on loopback. Each connection has a thread, so that none can hold up another.
class Listener {
 public:
  // How far a WebSocket's client may fall behind before it is dropped.
  static constexpr std::size_t kMostUnsentBytes = std::size_t{4} << 20;

  // Port 0 takes a free one.
  explicit Listener(std::uint16_t port) : socket_(port) {}

  std::uint16_t port() const { return socket_.address().port; }
  // Answers until `stop`. Then calls `wind_up`, which must end every WebSocket, and waits for the
  // connections.
  void run(const Handler& handle, const std::shared_ptr<Cancellation>& stop,
           const std::function<void()>& wind_up);

 private:
  LoopbackListener socket_;
};

}  // namespace frameowl::server
