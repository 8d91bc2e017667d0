#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>

#include "devices/wire/stream.h"

namespace frameowl::devices::ios {

// TCP over a stream of bare IPv6 packets, in user space: no root and no network interface.
// A thread moves the packets. When the stream breaks, or the tunnel is destroyed, its connections close.
class PacketTunnel {
 public:
  // What takes the connections to each port. It runs on the tunnel's thread, and must not wait.
  using Listeners = std::map<std::uint16_t, std::function<void(Descriptor)>>;

  PacketTunnel(Stream packets, const std::string& own_address, std::int64_t mtu,
               const Listeners& listeners = {});
  ~PacketTunnel();

  // Returns at once. If nothing listens there, the socket closes.
  Descriptor connect(const std::string& address, std::uint16_t port);
  bool is_open() const;

 private:
  class Stack;
  std::unique_ptr<Stack> stack_;
};

}  // namespace frameowl::devices::ios
