#include "devices/ios/link/packet_tunnel.h"

#include <future>

#include "tests/devices/ios/services/simulated_link.h"

namespace frameowl::devices::ios {
namespace {

class Tunnels : public testing::Test {
 protected:
  Stream connect(std::uint16_t port) { return {host_.connect("fd00:7::1", port), "the far end"}; }

  Deadline deadline_{60 * kSecond, nullptr};
  std::pair<Descriptor, Descriptor> cable_ = socket_pair();
  std::promise<Descriptor> accepted_;
  PacketTunnel phone_{{std::move(cable_.first), "the host"},
                      "fd00:7::1",
                      1280,
                      {{80, [this](Descriptor socket) { accepted_.set_value(std::move(socket)); }}}};
  PacketTunnel host_{{std::move(cable_.second), "the phone"}, "fd00:7::2", 1280};
};

TEST_F(Tunnels, CarryManyWindowsOfDataAndThenTheClose) {
  std::string sent;
  for (int i = 0; sent.size() < 3'000'000; ++i) sent += std::to_string(i);
  Stream near = connect(80);
  std::future<void> writer = std::async(std::launch::async, [&] {
    Stream(accepted_.get_future().get(), "the near end").write(sent, deadline_);
  });
  EXPECT_TRUE(near.read(sent.size(), deadline_) == sent);
  writer.get();
  EXPECT_EQ(fault_of([&] { near.read(1, deadline_); }), "disconnected");
}

TEST_F(Tunnels, CloseAConnectionToAPortWhereNothingListens) {
  EXPECT_EQ(fault_of([&] { connect(81).read(1, deadline_); }), "disconnected");
  EXPECT_EQ(fault_of([&] { host_.connect("fd00:7::2", 80); }), "bad-data");
}

TEST(Tunnel, ClosesItsConnectionsWhenThePacketsAreGarbage) {
  const Deadline deadline(60 * kSecond, nullptr);
  auto [near, far] = socket_pair();
  PacketTunnel tunnel({std::move(near), "the phone"}, "fd00:8::2", 1280);
  Stream connection(tunnel.connect("fd00:8::1", 80), "the far end");
  Stream phone(std::move(far), "the host");
  phone.write(std::string(100, 'x'), deadline);
  EXPECT_EQ(fault_of([&] { connection.read(1, deadline); }), "disconnected");
  EXPECT_FALSE(tunnel.is_open());
}

}  // namespace
}  // namespace frameowl::devices::ios
