#pragma once

#include "os/link_error.h"

namespace frameowl::devices {

inline const Fault kDisconnected{"disconnected", say("Check the cable or the Wi-Fi, then try again.")};
inline const Fault kBadData{"bad-data",
                            say("Plug the phone in again. If this repeats, report it with the file from "
                                "`frameowl doctor --capture FILE`.")};

// `what` completes "the phone sent".
[[noreturn]] inline void bad_data(const Message& what) {
  throw LinkError(kBadData, say("the phone sent {}", what));
}

}  // namespace frameowl::devices
