#pragma once

#include <memory>
#include <string>

#include "devices/ios/link/packet_tunnel.h"
#include "devices/ios/link/service_discovery.h"
#include "os/sockets.h"

namespace frameowl::devices::ios {

// The way to the developer services of iOS 17 and later.
class Tunnel {
 public:
  // Frameowl's own, over a connection to the phone's CoreDeviceProxy.
  Tunnel(Stream proxy, const LinkOptions& options);
  // Another program's, which the kernel routes.
  Tunnel(HostPort discovery, const LinkOptions& options);

  bool is_own() const { return packets_ != nullptr; }
  bool offers(std::string_view service) const { return services_.contains(service); }
  Stream open(const std::string& service);

 private:
  Stream connect(std::uint16_t port, const Message& peer);

  WaitLimit wait_limit_;
  HostPort discovery_;
  std::unique_ptr<PacketTunnel> packets_;
  ServicePorts services_;
};

}  // namespace frameowl::devices::ios
