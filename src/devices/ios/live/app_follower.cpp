#include "devices/ios/live/app_follower.h"

#include <utility>

namespace frameowl::devices::ios {
namespace {

using ios_events::AppState;

constexpr Nanos kListPeriod = kSecond;
constexpr Nanos kListPeriodBesideNotifications = 10 * kSecond;

// The numbers differ between systems, so the words decide.
std::optional<AppState> state_in(const RawValue& notification) {
  const std::string& words = notification["state_description"].text();
  if (words.starts_with("Foreground")) return AppState::kForeground;
  if (words.starts_with("Background"))
    return words.ends_with("Suspended") ? AppState::kSuspended : AppState::kBackground;
  if (words == "Suspended") return AppState::kSuspended;
  if (words == "Terminated") return AppState::kNotRunning;
  return std::nullopt;
}

}  // namespace

RawValue AppFollower::target() const {
  return RawValue::dictionary(
      {{"pid", pid_}, {"generation", generation_}, {"epoch", epoch_}, {"state", static_cast<int>(state_)}});
}

std::optional<RawValue> AppFollower::move(std::int64_t pid, std::optional<double> started, AppState state) {
  // A pid can be used again. A start date moves a little when the phone sets its clock.
  const bool started_later = started && started_ && *started > *started_ + 2;
  const bool is_new = state != AppState::kNotRunning && (!running() || pid != pid_ || started_later);
  if (is_new || started) started_ = started;
  if (!is_new && state == state_) return std::nullopt;
  if (is_new) {
    pid_ = pid;
    ++generation_;
  }
  if (is_new || in_front() || state == AppState::kForeground) ++epoch_;
  state_ = state;
  return target();
}

bool AppFollower::is_about_app(const RawValue& notification) const {
  return notification["displayID"].text() == app_.bundle_id ||
         (running() && notification["pid"].integer() == pid_);
}

std::optional<RawValue> AppFollower::hear_state(const RawValue& notification) {
  const std::int64_t pid = notification["pid"].integer().value_or(0);
  const std::optional<AppState> state = state_in(notification);
  if (!state || pid <= 0) {
    notifications_are_clear_ = false;
    in_doubt_ = true;
    const bool woke = state_ == AppState::kSuspended && pid == pid_ &&
                      notification["state_description"].text() == "Running";
    return woke ? move(pid, std::nullopt, AppState::kBackground) : std::nullopt;
  }
  if (state == AppState::kNotRunning && pid != pid_) return std::nullopt;
  if (state == AppState::kForeground || state == AppState::kBackground) notifications_are_clear_ = true;
  ++news_;
  std::optional<RawValue> change = move(pid, std::nullopt, *state);
  if (change) change->add("ticks", notification["mach_absolute_time"]);
  return change;
}

std::optional<RawValue> AppFollower::hear_exit(std::int64_t pid) {
  if (pid != pid_) return std::nullopt;
  ++news_;
  return move(pid, std::nullopt, AppState::kNotRunning);
}

std::optional<RawValue> AppFollower::see(const std::vector<Process>& processes, Nanos asked) {
  const Process* process = find_process(app_, processes);
  std::optional<RawValue> change;
  if (process == nullptr) {
    change = move(pid_, std::nullopt, AppState::kNotRunning);
  } else {
    // The list does not tell a suspended app from one that runs in the background.
    const bool asleep = state_ == AppState::kSuspended && process->pid == pid_;
    change = move(process->pid, process->start_unix_seconds,
                  process->foreground ? AppState::kForeground
                  : asleep            ? AppState::kSuspended
                                      : AppState::kBackground);
  }
  if (change) change->add("since", listed_at_);
  listed_at_ = asked;
  in_doubt_ = false;
  return change;
}

bool AppFollower::list_is_due(Nanos now) const {
  const bool relaxed = notifications_are_clear_ && running();
  return in_doubt_ || now - listed_at_ >= (relaxed ? kListPeriodBesideNotifications : kListPeriod);
}

}  // namespace frameowl::devices::ios
