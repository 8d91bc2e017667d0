#pragma once

#include <optional>

#include "live/ios/context.h"

namespace frameowl::metrics::ios {

// Marks the app's moves, its restarts, and how each of its processes ended.
class AppMarks {
 public:
  explicit AppMarks(Context& context) : context_(context) {}

  // Context::target is the new one.
  void target_changed(const Target& before, Nanos time);
  void feed_process_control(const RawEvent& event);
  void feed_notification(const RawEvent& event);
  // Marks an end from before `time` whose cause has not come.
  void settle(Nanos time);

 private:
  struct Moment {
    std::int64_t pid = 0;
    Nanos time = 0;
  };

  void mark_end(const Moment& end, std::int64_t exit_code, std::int64_t signal);

  Context& context_;
  // The end and its cause are told by two services, in either order.
  std::optional<Moment> unexplained_end_;
  std::int64_t explained_pid_ = 0;
  std::optional<Moment> memory_warning_;
};

}  // namespace frameowl::metrics::ios
