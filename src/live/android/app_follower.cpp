#include "live/android/app_follower.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "import/dumpsys/app_reports.h"
#include "import/dumpsys/text.h"
#include "model/live/android_events.h"

namespace frameowl::metrics::android {
namespace {

// The values of android.app.state, as on iOS.
constexpr double kNotRunning = 1;
constexpr double kInBackground = 4;
constexpr double kInFront = 8;

// Empty for an end that fails no run.
std::string_view failure_of(const dumpsys::ProcessExit& exit) {
  using Exit = dumpsys::ProcessExit;
  if (exit.reason == Exit::kCrash || exit.reason == Exit::kNativeCrash) return Mark::kCrash;
  if (exit.reason == Exit::kNotResponding) return Mark::kNotResponding;
  return exit.reason == Exit::kLowMemory ? Mark::kMemoryKill : "";
}

}  // namespace

AppFollower::AppFollower(Readings& readings, const std::string& app_id)
    : readings_(readings), package_{.name = app_id} {
  readings_.projector().produce("android.app.state", [this](const Projector::Moment& moment, Sample& sample) {
    sample.value = moment.blocked == reason::kDisconnected ? Measured::missing(moment.blocked) : state();
  });
}

Measured AppFollower::state() const {
  if (listed_ && processes_.empty()) return kNotRunning;
  if (!in_front_) return Measured::missing(reason::kWarmup);
  return *in_front_ ? kInFront : kInBackground;
}

std::string_view AppFollower::why_no_frames() const {
  if (listed_ && processes_.empty()) return reason::kNotRunning;
  return in_front_ == false ? reason::kNotForeground : reason::kNoLayer;
}

void AppFollower::connect(std::int64_t uid) {
  package_.uid = uid;
  ended_pid_ = 0;
  in_front_.reset();
}

void AppFollower::set_processes(Nanos time, std::vector<dumpsys::AppProcess> processes) {
  std::erase_if(processes, [&](const dumpsys::AppProcess& process) { return process.pid == ended_pid_; });
  std::int64_t main_pid = 0;
  for (const dumpsys::AppProcess& process : processes) {
    // A child that the app forks bears its name too.
    if (process.name == package_.name && (main_pid == 0 || process.pid == main_pid_)) main_pid = process.pid;
  }
  Projector& projector = readings_.projector();
  if (main_pid != main_pid_) {
    if (main_pid_ != 0) projector.mark(time, "exit", say("Process {} ended", main_pid_).english());
    if (main_pid != 0 && !main_pids_.empty())
      projector.mark(time, "restart", say("Started again as process {}", main_pid).english());
    if (main_pid != 0) main_pids_.insert(main_pid);
    main_pid_ = main_pid;
    in_front_.reset();
    ++generation_;
  }
  processes_ = std::move(processes);
  listed_ = true;
  // No Android metric depends on being in front: frames come from the app's own layer.
  projector.set_app(processes_.empty() ? AppPlace::kNotRunning : AppPlace::kForeground, generation_);
}

void AppFollower::read_processes(const Answer& answer) {
  if (!answer.text.starts_with("PID")) {
    readings_.explain(answer.arrival, "ps", answer.event.value["error"].text());
    return;
  }
  set_processes(answer.arrival, dumpsys::parse_app_processes(answer.text, package_));
}

void AppFollower::note_ended(Nanos time, std::int64_t pid) {
  std::vector<dumpsys::AppProcess> rest = processes_;
  if (std::erase_if(rest, [&](const dumpsys::AppProcess& process) { return process.pid == pid; }) == 0)
    return;
  if (pid == main_pid_) ended_pid_ = pid;
  set_processes(time, std::move(rest));
}

void AppFollower::read_activity(const Answer& answer) {
  if (answer.text.empty()) return in_front_.reset();
  const bool in_front = dumpsys::is_resumed(answer.text, package_.name);
  if (in_front_ == !in_front && !processes_.empty()) {
    readings_.projector().mark(
        answer.arrival, in_front ? "foreground" : "background",
        in_front ? say("The app came to the front").english() : say("The app left the front").english());
  }
  in_front_ = in_front;
}

void AppFollower::read_log(const Answer& answer) {
  using Kind = dumpsys::AppEvent::Kind;
  for (const std::string_view line : dumpsys::trimmed_lines(answer.text)) {
    const std::optional<Nanos> launch = dumpsys::parse_launch_time(line, package_.name);
    if (launch && std::exchange(awaits_launch_time_, false))
      readings_.set_once("time_to_initial_display_ms", answer.arrival, to_ms(*launch));
    const auto event = dumpsys::parse_app_event(line, package_);
    if (!event) continue;
    has_told_failure_ |= event->kind != Kind::kMemoryKill || main_pids_.contains(event->pid);
    if (event->kind != Kind::kMemoryKill) {
      readings_.projector().mark(answer.arrival,
                                 event->kind == Kind::kCrash ? Mark::kCrash : Mark::kNotResponding,
                                 fmt::format("{}: {}", event->process, event->detail));
    } else if (main_pids_.contains(event->pid)) {
      // Android ends an idle helper process as a matter of course.
      readings_.projector().mark(answer.arrival, Mark::kMemoryKill,
                                 say("Android ended process {} to free memory", event->pid).english());
    }
  }
}

void AppFollower::read_exits(const Answer& answer) {
  for (const dumpsys::ProcessExit& exit : dumpsys::parse_process_exits(answer.text)) {
    const std::string_view failure = failure_of(exit);
    const bool is_new_failure = !failure.empty() && !std::exchange(has_told_failure_, false);
    readings_.projector().mark(
        answer.arrival, is_new_failure ? std::string(failure) : "exit-reason",
        say("Android gives this reason for the end of process {}: {}", exit.pid, exit.detail).english());
  }
}

// The phone told its time of day just before the answer came.
void AppFollower::read_own_log(const Answer& answer) {
  const std::vector<std::string_view> lines = lines_of(answer.text);
  const std::optional<Nanos> now = lines.empty() ? std::nullopt : dumpsys::parse_epoch(lines.back());
  if (!now) return;
  for (const std::string_view line : lines) {
    const std::optional<dumpsys::LogEntry> entry = dumpsys::parse_log_entry(line);
    if (!entry) continue;
    const Nanos age = std::clamp<Nanos>(*now - entry->time, 0, std::max<Nanos>(answer.arrival, 0));
    readings_.projector().mark(answer.arrival - age, Mark::kLogLine, entry->text);
  }
}

void AppFollower::read_main_thread(const Answer& answer) {
  if (!contains(answer.text, "Failure while dumping") || contains(answer.text, "Local Activity")) return;
  readings_.projector().mark(answer.arrival, android_events::kUnresponsive,
                             say("The app's main thread did not answer at the end of the run").english());
}

}  // namespace frameowl::metrics::android
