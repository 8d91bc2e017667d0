#include "devices/ios/link/tunnel.h"

#include "devices/ios/codec/frames.h"
#include "devices/ios/link/faults.h"
#include "devices/ios/link/lockdown.h"

namespace frameowl::devices::ios {
namespace {

// Larger packets would gain little: lwIP sends no segment over 1460 bytes.
constexpr int kMtu = 1280;
const Message kDiscovery = say("the phone's service discovery");

}  // namespace

Tunnel::Tunnel(Stream proxy, const LinkOptions& options) : wait_limit_(options.wait_limit) {
  const Deadline deadline = wait_limit_.deadline();
  const RawValue request = RawValue::dictionary({{"type", "clientHandshakeRequest"}, {"mtu", kMtu}});
  options.note(proxy.peer().english(), Direction::kSent, request);
  proxy.write(encode_tunnel_frame(request), deadline);
  const RawValue reply = read_tunnel_frame(proxy, deadline);
  options.note(proxy.peer().english(), Direction::kReceived, reply);

  discovery_ = {reply["serverAddress"].text(), to_port(reply["serverRSDPort"].integer())};
  const RawValue& ours = reply["clientParameters"];
  packets_ = std::make_unique<PacketTunnel>(std::move(proxy), ours["address"].text(),
                                            ours["mtu"].integer().value_or(kMtu));
  services_ = discover_services(connect(discovery_.port, kDiscovery), options);
}

Tunnel::Tunnel(HostPort discovery, const LinkOptions& options)
    : wait_limit_(options.wait_limit),
      discovery_(std::move(discovery)),
      services_(discover_services(connect(discovery_.port, kDiscovery), options)) {}

Stream Tunnel::open(const std::string& service) {
  if (!offers(service)) throw LinkError(kServiceMissing, say("the phone does not offer {}", service));
  return connect(services_.at(service), say("the phone's {}", service));
}

Stream Tunnel::connect(std::uint16_t port, const Message& peer) {
  if (packets_) return {packets_->connect(discovery_.host, port), peer};
  return {connect_tcp({discovery_.host, port}, wait_limit_.deadline()), peer};
}

}  // namespace frameowl::devices::ios
