#pragma once

#include <deque>
#include <string>

#include "devices/ios/link/options.h"
#include "sim/ios/iphone.h"

namespace frameowl::sim {

// A usbmuxd on loopback with simulated iPhones attached. It serves until it is destroyed.
class IphoneSimulator {
 public:
  explicit IphoneSimulator(IphoneSettings settings);
  ~IphoneSimulator();

  // Each is HOST:PORT.
  std::string address() const { return usbmuxd_.address().text(); }
  std::string tunnel_daemon_address() const { return tunnel_daemon_.address().text(); }
  std::string wifi_address(std::size_t index = 0) const;
  // What reaches this simulator and nothing else.
  ios::LinkOptions link_options() const;

  Iphone& phone(std::size_t index = 0) { return phones_.at(index); }

 private:
  void accept(LoopbackListener& listener, void (IphoneSimulator::*serve)(devices::Stream&));
  void serve_usbmuxd(devices::Stream& stream);
  void serve_tunnel_daemon(devices::Stream& stream);

  const IphoneSettings settings_;
  std::deque<Iphone> phones_;
  std::vector<std::uint16_t> wifi_ports_;
  // 0 for a phone that needs no tunnel.
  std::vector<std::uint16_t> tunnel_ports_;
  LoopbackListener usbmuxd_;
  LoopbackListener tunnel_daemon_{0};
  std::shared_ptr<Cancellation> stop_ = std::make_shared<Cancellation>();
  Workers workers_;
};

}  // namespace frameowl::sim
