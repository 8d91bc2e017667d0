#pragma once

#include <cstdint>
#include <set>

#include "devices/ios/live/app_follower.h"
#include "model/raw_event.h"

namespace frameowl::devices::ios {

// Keeps out of a recording what the phone tells of other apps, the app's own output, and serial numbers.
class AppFilter {
 public:
  // Cuts the event down. False if nothing of it is the recording's.
  bool keep(RawEvent& event, const AppFollower& app);

 private:
  bool keep_connection(const RawValue& message, std::int64_t pid);

  std::set<std::int64_t> connections_;
};

}  // namespace frameowl::devices::ios
