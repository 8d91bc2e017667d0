#pragma once

#include <cstdint>
#include <map>
#include <optional>

#include "base/interval_set.h"
#include "import/perfetto/packet.h"

namespace frameowl::perfetto {

// How often the service flushes its sources and writes what it has, as config::causes_config() sets them.
constexpr Nanos kStreamFlushPeriod = 500 * kMillisecond;
constexpr Nanos kStreamWritePeriod = 250 * kMillisecond;

// Up to when a stream is whole, and what it lost unseen by a reader of one part of it. All on the boot clock.
class StreamProgress {
 public:
  // Returns the time that the packet is about. Throws protozero::exception.
  Interval note(const Packet& packet);
  // The service has written all that it had.
  void end() { settled_ = std::max(settled_, last_event_); }

  Nanos start() const { return start_; }
  Nanos now() const { return now_; }
  Nanos settled() const { return settled_; }
  const IntervalSet& lost() const { return lost_; }
  void forget_before(Nanos time) { lost_.remove({0, time}); }
  bool atrace_complained() const { return atrace_complained_; }

 private:
  Interval time_of(const Packet& packet);
  void note_snapshot(std::string_view snapshot);
  void note_service_event(std::string_view event, Nanos time);
  void note_kernel_stats(std::string_view stats);

  Nanos start_ = 0;
  Nanos now_ = 0;
  Nanos last_event_ = 0;
  Nanos settled_ = 0;
  Nanos monotonic_to_boot_ = 0;
  std::optional<Nanos> flush_started_;
  // When the last flush ended, and up to when it made the kernel's events whole.
  std::optional<Nanos> flush_ended_;
  Nanos flushed_ = 0;
  std::optional<std::uint64_t> kernel_losses_;
  Nanos kernel_losses_at_ = 0;
  // The latest time of each writer of frames and kernel events.
  std::map<std::uint32_t, Nanos> writers_;
  IntervalSet lost_;
  bool atrace_complained_ = false;
};

}  // namespace frameowl::perfetto
