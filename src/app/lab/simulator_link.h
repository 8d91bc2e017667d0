#pragma once

#include "devices/ios/link/plist_service.h"
#include "devices/ios/link/usbmux.h"

namespace frameowl::lab {

// A port that only the phone of `frameowl-sim lab` has. Its clock stands still until it is told to move. Each
// message is a property list, and its "Request" is one of:
//
//   Hello                    -> App, Fault, Now
//   Advance {By}             -> Now, Asleep: the pids of the tools that wait for what has not come yet
//   Sleep {Pid, Until}       -> Now, once the time has come
//   Listen {Pid, Notice}     -> Now, once the notice has been posted
//   Post {Notice}            -> Now
//   Display {Start, End}     -> Frames, when each was shown; Uptime, the phone's at time 0
constexpr std::uint16_t kSimulatorPort = 7;

inline devices::ios::PlistService open_simulator_link(const devices::ios::LinkOptions& link,
                                                      const devices::ios::Attachment& phone) {
  return {devices::ios::Usbmux(link).connect(phone, kSimulatorPort, say("the simulated lab")), link};
}

}  // namespace frameowl::lab
