#include "os/sockets.h"

#include <gtest/gtest.h>

#include <array>
#include <future>

#include "os/link_error.h"

namespace frameowl {
namespace {

Deadline in_time() { return {30 * kSecond, nullptr}; }

TEST(Sockets, AWaitTellsOnlyOfItsFirstSocket) {
  const auto quiet = socket_pair();
  const auto busy = socket_pair();
  for (int round = 0; round < 200; ++round) {
    send_some(busy.second, "x");
    ASSERT_FALSE(
        wait_for_any(std::array{Awaited{quiet.first.number()}, Awaited{busy.first.number()}}, kMaxTime));
    ASSERT_TRUE(wait_for_any(std::array{Awaited{busy.first.number()}, Awaited{quiet.first.number()}}, 0));
    ASSERT_FALSE(wait_for_any(std::array{Awaited{quiet.first.number()}}, 0));
  }
}

TEST(Sockets, OneCancellationEndsTheWaitsOfManyThreads) {
  const auto stop = std::make_shared<Cancellation>();
  std::array<std::future<void>, 8> waits;
  for (auto& wait : waits)
    wait = std::async(std::launch::async, [stop] { Deadline(kMaxTime, stop).sleep(); });
  stop->cancel();
  for (auto& wait : waits) EXPECT_THROW(wait.get(), LinkError);
}

TEST(Sockets, CarryBytesUntilOneSideEnds) {
  LoopbackListener listener(0);
  const Descriptor client = connect_tcp(listener.address(), in_time());
  const Descriptor served = listener.accept(in_time());
  std::array<char, 8> buffer{};
  EXPECT_EQ(receive_some(served, buffer), 0U);
  EXPECT_EQ(send_some(client, "owl"), 3U);
  end_output(client.number());
  ASSERT_TRUE(in_time().wait({served.number()}));
  EXPECT_EQ(receive_some(served, buffer), 3U);
  ASSERT_TRUE(in_time().wait({served.number()}));
  EXPECT_EQ(receive_some(served, buffer), std::nullopt);
}

TEST(Sockets, WritingToAClosedOneIsNoSignal) {
  const Descriptor alone = std::move(socket_pair().first);
  EXPECT_EQ(send_some(alone, "x"), std::nullopt);
}

}  // namespace
}  // namespace frameowl
