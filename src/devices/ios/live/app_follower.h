#pragma once

#include <optional>
#include <vector>

#include "devices/ios/services/apps.h"
#include "model/live/ios_events.h"

namespace frameowl::devices::ios {

// Which process the app is, and where, from the phone's notifications and its list of processes. Each change
// is given as the value of an ios_events::kTarget event.
class AppFollower {
 public:
  explicit AppFollower(App app) : app_(std::move(app)) {}

  const App& app() const { return app_; }
  std::int64_t pid() const { return pid_; }
  std::int64_t generation() const { return generation_; }
  std::int64_t epoch() const { return epoch_; }
  bool running() const { return state_ != ios_events::AppState::kNotRunning; }
  bool in_front() const { return state_ == ios_events::AppState::kForeground; }
  RawValue target() const;

  // Of a notification about a state or about memory.
  bool is_about_app(const RawValue& notification) const;
  std::optional<RawValue> hear_state(const RawValue& notification);
  std::optional<RawValue> hear_exit(std::int64_t pid);
  // `asked` is on the host's clock.
  std::optional<RawValue> see(const std::vector<Process>& processes, Nanos asked);

  // Newer systems say only "Running", which does not tell front from back; the list does.
  bool list_is_due(Nanos now) const;
  // Counts the notifications heard, so that a list that one has overtaken can be told.
  std::int64_t news() const { return news_; }

 private:
  std::optional<RawValue> move(std::int64_t pid, std::optional<double> started, ios_events::AppState state);

  App app_;
  std::int64_t pid_ = 0;
  std::optional<double> started_;
  std::int64_t generation_ = 0;
  std::int64_t epoch_ = 0;
  ios_events::AppState state_ = ios_events::AppState::kNotRunning;
  std::int64_t news_ = 0;
  bool notifications_are_clear_ = false;
  bool in_doubt_ = false;
  Nanos listed_at_ = 0;
};

}  // namespace frameowl::devices::ios
