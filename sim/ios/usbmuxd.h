#pragma once

#include <deque>

#include "sim/ios/iphone.h"

namespace frameowl::sim {

// How soon a scenario's change of link shows.
constexpr Nanos kPlugPoll = 20 * kMillisecond;

// Serves one client, until it leaves or its connection to a phone's port ends.
void serve_usbmuxd(devices::Stream& stream, std::deque<Iphone>& phones, const WaitLimit& wait_limit);

}  // namespace frameowl::sim
