#pragma once

#include <functional>
#include <memory>

#include "devices/ios/trace/trace_queue.h"

// The two taps that stream bytes. Like the others, they also push objects with a "DTTapMessagePlist".
namespace frameowl::devices::ios {

constexpr Nanos kStackSamplePeriod = kMillisecond;

struct TraceTapOptions {
  // Between deliveries.
  Nanos period = 500 * kMillisecond;
  // Of the app; 0 for none. It is asked again at each delivery.
  std::function<std::int64_t()> pid = [] { return 0; };
  // If given, the phone is asked for all that names a cause, and it goes there.
  std::shared_ptr<TraceQueue> causes;
};

// A sample is an array of kdebug::value_of() records, in order of time and without repeats: the whole
// display's swaps, losses, and what Core Animation says of gaps between frames. One sample can begin before
// the previous one ends.
Channel start_kernel_trace(Instruments& instruments, const TraceTapOptions& options = {});

// Turns the kernel trace's pushes into those samples.
Channel::RawDecoder kernel_trace_decoder(const TraceTapOptions& options);

// A sample is as ios_events::kActivity says.
Channel start_activity_trace(Instruments& instruments, const kdebug::Timebase& timebase,
                             const TraceTapOptions& options = {});

}  // namespace frameowl::devices::ios
