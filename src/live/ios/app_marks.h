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
  void finish();
  // Recordings of the first release have no reports, and there a kill fails only after a memory warning.
  void expect_reports(bool expected) { expects_reports_ = expected; }
  void feed_report(const RawValue& report);

 private:
  struct Moment {
    std::int64_t pid = 0;
    Nanos time = 0;
  };

  void mark_end(const Moment& end, std::int64_t exit_code, std::int64_t signal);
  // Without the reason, the phone has not confirmed that it was for memory.
  void mark_kill(const RawValue& report = {});

  Context& context_;
  // The end and its cause are told by two services, in either order.
  std::optional<Moment> unexplained_end_;
  std::int64_t explained_pid_ = 0;
  std::optional<Moment> memory_warning_;
  std::int64_t ended_in_front_ = 0;
  // It waits for its report.
  std::optional<Moment> kill_in_front_;
  bool expects_reports_ = false;
};

}  // namespace frameowl::metrics::ios
