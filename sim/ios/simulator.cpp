#include "sim/ios/simulator.h"

#include "model/raw_json.h"
#include "sim/ios/handlers.h"
#include "sim/ios/usbmuxd.h"

namespace frameowl::sim {

IphoneSimulator::IphoneSimulator(IphoneSettings settings)
    : settings_(std::move(settings)), usbmuxd_(settings_.port) {
  for (std::size_t i = 0; i < settings_.versions.size(); ++i) {
    Iphone& added = phones_.emplace_back(static_cast<int>(i), settings_);
    wifi_ports_.push_back(added.listen(serve_lockdown, true));
    tunnel_ports_.push_back(added.version() >= ios::kFirstWithTunnel ? listen_as_external_tunnel(added) : 0);
  }
  workers_.start([this] { accept(usbmuxd_, &IphoneSimulator::serve_usbmuxd); });
  workers_.start([this] { accept(tunnel_daemon_, &IphoneSimulator::serve_tunnel_daemon); });
  workers_.start([this] {
    for (;; Deadline(kPlugPoll, stop_).sleep()) {
      for (Iphone& each : phones_) each.plug();
    }
  });
}

IphoneSimulator::~IphoneSimulator() {
  stop_->cancel();
  for (Iphone& each : phones_) each.switch_off();
  workers_.join();
}

std::string IphoneSimulator::wifi_address(std::size_t index) const {
  return HostPort{"127.0.0.1", wifi_ports_.at(index)}.text();
}

ios::LinkOptions IphoneSimulator::link_options() const {
  return {.usbmuxd = address(), .tunnel_daemons = {tunnel_daemon_address()}, .clock = settings_.clock};
}

void IphoneSimulator::accept(LoopbackListener& listener, void (IphoneSimulator::*serve)(devices::Stream&)) {
  while (true) {
    Descriptor socket = listener.accept({kForever, stop_});
    if (!socket) continue;
    auto stream = std::make_shared<devices::Stream>(std::move(socket), "the client");
    workers_.start([this, serve, stream] { (this->*serve)(*stream); });
  }
}

void IphoneSimulator::serve_usbmuxd(devices::Stream& stream) {
  sim::serve_usbmuxd(stream, phones_, {kForever, stop_});
}

// Answers as pymobiledevice3's daemon does at /, and as go-ios's at /tunnels.
void IphoneSimulator::serve_tunnel_daemon(devices::Stream& stream) {
  const Deadline deadline(10 * kSecond, stop_);
  std::string request;
  while (!request.ends_with("\r\n\r\n") && request.size() < 8192) request += stream.read(1, deadline);
  const bool as_list = request.starts_with("GET /tunnels ");
  if (!as_list && !request.starts_with("GET / "))
    return stream.write("HTTP/1.0 404 Not Found\r\n\r\n", deadline);
  RawValue tunnels = as_list ? RawValue::array() : RawValue::dictionary();
  for (std::size_t i = 0; i < phones_.size(); ++i) {
    Iphone& each = phones_[i];
    const std::uint16_t port = tunnel_ports_[i];
    if (port == 0 || each.is("no-tunnel") || each.plug().link == Link::kUnplugged) continue;
    if (as_list) {
      tunnels.push(RawValue::dictionary(
          {{"address", "127.0.0.1"}, {"rsdPort", port}, {"udid", each.udid()}, {"userspaceTun", false}}));
    } else {
      tunnels.add(
          each.udid(),
          RawValue::array({RawValue::dictionary({{"tunnel-address", "127.0.0.1"}, {"tunnel-port", port}})}));
    }
  }
  stream.write("HTTP/1.0 200 OK\r\nContent-Type: application/json\r\n\r\n" + to_json(tunnels), deadline);
}

}  // namespace frameowl::sim
