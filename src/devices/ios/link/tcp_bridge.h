#pragma once

#include <string>

#include "os/deadline.h"

struct tcp_pcb;

namespace frameowl::devices::ios {

// Copies between one of lwIP's TCP connections and a real socket, so that everything above the tunnel
// sees an ordinary stream. Every call needs lwIP's lock.
class TcpBridge {
 public:
  TcpBridge(tcp_pcb* connection, Descriptor socket);
  TcpBridge(const TcpBridge&) = delete;
  TcpBridge& operator=(const TcpBridge&) = delete;
  ~TcpBridge();

  Awaited interest() const;
  // Moves what can move without waiting. False once either side has closed.
  bool pump();

 private:
  bool can_send() const;
  bool deliver();
  bool forward();

  // Null once lwIP has freed it, after a reset.
  tcp_pcb* connection_;
  Descriptor socket_;
  std::string received_;
  bool remote_closed_ = false;
};

}  // namespace frameowl::devices::ios
