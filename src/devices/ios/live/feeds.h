#pragma once

#include <functional>
#include <vector>

#include "devices/ios/link/phone.h"
#include "devices/ios/live/live_context.h"

namespace frameowl::devices::ios {

// How often the kernel trace delivers. The engine's wait_limit with a silent trace rests on it.
constexpr Nanos kDisplayPeriod = 250 * kMillisecond;

struct FeedParts {
  Phone& phone;
  Instruments& instruments;
  LiveContext& run;
  // Takes an event that does not come through Instruments.
  std::function<void(RawEvent)> deliver;
};

// What a service that has started needs from then on. Each may be empty.
struct FeedHooks {
  std::function<void()> poll;
  std::function<void()> target_changed;
  // For the service's own events. False keeps one from the sink.
  std::function<bool(const RawEvent&)> inspect;
  std::function<void()> stopped;
  // What it will lack, though it runs.
  std::string warning;
};

// One service of a recording.
struct FeedKind {
  Service service;
  // Completes "... will be missing".
  Message gives;
  FeedHooks (*start)(const FeedParts&) = nullptr;
  // It is started anew for each of the app's processes.
  bool per_process = false;
  // 0 for one that pushes.
  Nanos period = 0;
};

// In the order in which they start.
std::vector<FeedKind> feeds_for(const LiveSetup& setup);

}  // namespace frameowl::devices::ios
