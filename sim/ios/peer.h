#pragma once

#include <string>

#include "sim/ios/iphone.h"

namespace frameowl::sim {

constexpr Nanos kForever = 1'000'000 * kSecond;

// Where a protocol's header ends and holds the length, so that faults can aim at one or the other.
struct Framing {
  std::size_t header_size;
  std::size_t length_at;
  std::size_t length_size;
};
constexpr Framing kMuxFraming{16, 0, 4};
constexpr Framing kPlistFraming{4, 0, 4};
constexpr Framing kDtxFraming{32, 12, 4};
constexpr Framing kAfcFraming{40, 8, 8};
constexpr Framing kTunnelFraming{10, 8, 2};
constexpr Framing kHttp2Framing{9, 0, 3};

// The phone's end of one connection. All that it sends suffers the scenario's delays and faults.
class Peer {
 public:
  // `direct` is a connection to the phone's own address, not through usbmuxd.
  Peer(Iphone& phone, devices::Stream stream, Plug plug, bool direct)
      : phone_(phone), stream_(std::move(stream)), plug_(std::move(plug)), direct_(direct) {}

  Iphone& phone() const { return phone_; }
  devices::Stream& stream() { return stream_; }
  bool direct() const { return direct_; }
  bool over_wifi() const { return direct_ || plug_.link == Link::kWifi; }
  Deadline within(Nanos length = kForever) const { return {length, plug_.pulled}; }

  void send(std::string bytes, const Framing& framing);
  void send_plist(const RawValue& message);
  RawValue receive_plist();
  // Hangs up on a client whose certificate is not in the pair record.
  void start_tls(const RawValue& record, bool at_most_1_2 = false);

 private:
  Iphone& phone_;
  devices::Stream stream_;
  Plug plug_;
  bool direct_;
};

}  // namespace frameowl::sim
