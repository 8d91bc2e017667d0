#include <fmt/core.h>

#include "devices/ios/codec/frames.h"
#include "devices/ios/codec/xpc.h"
#include "devices/ios/link/packet_tunnel.h"
#include "devices/wire/bytes.h"
#include "sim/ios/handlers.h"

namespace frameowl::sim {
namespace {

using ios::Http2Frame;
using ios::XpcMessage;

constexpr std::uint16_t kDiscoveryPort = 58783;
constexpr std::uint16_t kInstrumentsPort = 49664;

XpcMessage service_list(Iphone& phone, std::uint16_t instruments_port) {
  RawValue services = RawValue::dictionary();
  if (phone.has_developer_services()) {
    services.add(
        "com.apple.instruments.dtservicehub",
        RawValue::dictionary({{"Entitlement", "com.apple.private.dt.instruments.dtservicehub.client"},
                              {"Port", std::to_string(instruments_port)},
                              {"Properties", RawValue::dictionary({{"UsesRemoteXPC", false}})}}));
  }
  RawValue properties = RawValue::dictionary({{"OSVersion", phone.os()}});
  for (const char* key : {"UniqueDeviceID", "UniqueChipID", "ProductType", "BuildVersion", "SerialNumber"}) {
    properties.add(key, phone.values()[key]);
  }
  return {XpcMessage::kAlways | XpcMessage::kHasData, 2,
          RawValue::dictionary({{"MessageType", "Handshake"},
                                {"MessagingProtocolVersion", RawValue::unsigned_integer(7)},
                                {"Properties", properties},
                                {"Services", services}})};
}

// Each opening message is echoed on its stream. The list follows the one that says the root stream is open.
void serve_discovery(Peer& peer, std::uint16_t instruments_port) {
  const auto send = [&](const Http2Frame& frame) {
    peer.send(ios::encode_http2_frame(frame), kHttp2Framing);
  };
  if (peer.stream().read(ios::kHttp2Preface.size(), peer.within()) != ios::kHttp2Preface)
    devices::bad_data("no preface");
  peer.send(ios::http2_greeting(), kHttp2Framing);
  std::map<std::uint32_t, std::string> streams;
  while (true) {
    const Http2Frame frame = ios::read_http2_frame(peer.stream(), peer.within());
    if (frame.type == Http2Frame::kSettings && frame.flags == 0) send({frame.type, Http2Frame::kAck});
    if (frame.type == Http2Frame::kHeaders) {
      streams[frame.stream];
      send({frame.type, Http2Frame::kEndHeaders, frame.stream});
    }
    if (frame.type != Http2Frame::kData) continue;
    if (!streams.contains(frame.stream)) devices::bad_data("data on a stream that is not open");
    streams[frame.stream] += frame.payload;
    while (const std::optional<XpcMessage> message = ios::take_xpc(streams[frame.stream])) {
      if ((message->flags & XpcMessage::kHasData) != 0) continue;
      send({Http2Frame::kData, 0, frame.stream, ios::encode_xpc(*message)});
      if ((message->flags & XpcMessage::kOpened) == 0) continue;
      send({Http2Frame::kData, 0, frame.stream,
            ios::encode_xpc(service_list(peer.phone(), instruments_port))});
    }
  }
}

// The proxy takes each TLS record that it reads for one packet at most, and dies of one that holds more.
void forward_packets(Peer& peer, devices::Stream& inside) {
  constexpr std::size_t kHeader = 40;
  constexpr std::size_t kLongestRecord = 16384;
  devices::Stream& outside = peer.stream();
  for (std::string packet;;) {
    while (outside.try_read(packet, kLongestRecord) > 0) {
      if (packet.size() < kHeader) continue;
      const std::size_t size = kHeader + devices::load_be(std::string_view(packet).substr(4, 2));
      if (packet.size() > size) throw std::runtime_error("it sent several packets in one write");
      if (packet.size() == size) inside.queue(std::exchange(packet, {}));
    }
    inside.try_flush();
    std::string answers;
    while (answers.size() < 16 * kLongestRecord && inside.try_read(answers, kLongestRecord) > 0) {
    }
    outside.write(answers, peer.within());
    peer.within().check("the client");
    const Awaited both[] = {{outside.descriptor()}, {inside.descriptor(), true, inside.queued() > 0}};
    wait_for_any(both, 50 * kMillisecond);
  }
}

}  // namespace

void serve_tunnel(Peer& peer) {
  // Tunnels share the process's one TCP stack, so each gets a network of its own.
  static std::atomic<std::uint16_t> networks = 0;
  const std::string network = fmt::format("fd5e:ed00:{:x}::", ++networks);
  Iphone& phone = peer.phone();
  const RawValue request = ios::read_tunnel_frame(peer.stream(), peer.within());
  const std::int64_t mtu = request["mtu"].integer().value_or(0);
  if (request["type"].text() != "clientHandshakeRequest") devices::bad_data("no tunnel handshake");
  const RawValue client =
      RawValue::dictionary({{"address", network + "2"}, {"netmask", "ffff:ffff:ffff:ffff::"}, {"mtu", mtu}});
  peer.send(ios::encode_tunnel_frame(RawValue::dictionary({{"type", "serverHandshakeResponse"},
                                                           {"serverAddress", network + "1"},
                                                           {"serverRSDPort", kDiscoveryPort},
                                                           {"clientParameters", client}})),
            kTunnelFraming);

  const auto accept = [&phone](const Handler& handler) {
    return [&phone, handler](Descriptor socket) { phone.serve(std::move(socket), handler); };
  };
  auto [near, far] = socket_pair();
  const ios::PacketTunnel tunnel(
      {std::move(far), "the proxy"}, network + "1", mtu,
      {{kDiscoveryPort, accept([](Peer& client_peer) { serve_discovery(client_peer, kInstrumentsPort); })},
       {kInstrumentsPort, accept(serve_instruments)}});
  devices::Stream inside(std::move(near), "the phone's network");
  forward_packets(peer, inside);
}

std::uint16_t listen_as_external_tunnel(Iphone& phone) {
  return phone.listen([port = phone.listen(serve_instruments)](Peer& peer) { serve_discovery(peer, port); });
}

}  // namespace frameowl::sim
