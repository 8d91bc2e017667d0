#include "live/ios/app_marks.h"

#include <utility>

namespace frameowl::metrics::ios {
namespace {

// Darwin's numbers.
constexpr std::int64_t kKill = 9;
constexpr std::pair<std::int64_t, std::string_view> kCrashSignals[] = {
    {4, "SIGILL"}, {5, "SIGTRAP"}, {6, "SIGABRT"},  {7, "SIGEMT"},
    {8, "SIGFPE"}, {10, "SIGBUS"}, {11, "SIGSEGV"}, {12, "SIGSYS"},
};
constexpr Nanos kMemoryWarningLasts = 10 * kSecond;
constexpr Nanos kLatestReport = 15 * kSecond;

}  // namespace

void AppMarks::target_changed(const Target& before, Nanos time) {
  const Target& now = context_.target;
  const bool is_new = now.generation != before.generation;
  if (before.in_front() && (is_new || !now.running())) ended_in_front_ = before.pid;
  if (before.running() && (is_new || !now.running()) && before.pid != std::exchange(explained_pid_, 0)) {
    settle(kMaxTime);
    unexplained_end_ = Moment{before.pid, time};
  }
  if (!before.state || !now.running()) return;
  if (is_new && before.generation > 0) {
    context_.projector.mark(time, "restart", say("The app started again, as process {}", now.pid).english());
  } else if (now.in_front() != before.in_front()) {
    context_.projector.mark(time, now.in_front() ? "foreground" : "background",
                            now.in_front() ? say("The app came to the front").english()
                                           : say("The app left the front").english());
  }
}

void AppMarks::feed_notification(const RawEvent& event) {
  if (event.selector == "memoryLevelNotification:" &&
      event.value.at(0)["pid"].integer() == context_.target.pid) {
    memory_warning_ = Moment{context_.target.pid, context_.time_of(event)};
  }
}

void AppMarks::feed_process_control(const RawEvent& event) {
  if (event.selector != "processWithPID:terminatedWithExitCode:orCrashingSignal:") return;
  Moment end{event.value.at(0).integer().value_or(-1), context_.time_of(event)};
  if (unexplained_end_ && unexplained_end_->pid == end.pid) {
    end = *std::exchange(unexplained_end_, std::nullopt);
  } else if (end.pid == context_.target.pid && context_.target.running()) {
    explained_pid_ = end.pid;
  } else if (event.value.at(2).integer().value_or(0) == 0) {
    return;
  }
  mark_end(end, event.value.at(1).integer().value_or(0), event.value.at(2).integer().value_or(0));
}

void AppMarks::mark_end(const Moment& end, std::int64_t exit_code, std::int64_t signal) {
  const auto mark = [&](const char* kind, const Message& how) {
    context_.projector.mark(std::max<Nanos>(end.time, 0), kind, how.english());
  };
  for (const auto& [number, name] : kCrashSignals) {
    if (number == signal)
      return mark(Mark::kCrash, say("The app (process {}) crashed with {}", end.pid, name));
  }
  const bool warned = memory_warning_ && memory_warning_->pid == end.pid &&
                      end.time - memory_warning_->time <= kMemoryWarningLasts;
  if (signal == kKill && warned)
    return mark(Mark::kMemoryKill, say("The app (process {}) was killed after a memory warning", end.pid));
  const Target& app = context_.target;
  if (signal == kKill && expects_reports_ &&
      (end.pid == ended_in_front_ || (end.pid == app.pid && app.in_front()))) {
    mark_kill();
    kill_in_front_ = end;
    return;
  }
  if (signal == kKill)
    return mark("exit", say("The app (process {}) was killed, by the user or by the system", end.pid));
  mark("exit", signal != 0 ? say("The app (process {}) was ended by signal {}", end.pid, signal)
                           : say("The app (process {}) exited with code {}", end.pid, exit_code));
}

void AppMarks::mark_kill(const RawValue& report) {
  if (!kill_in_front_) return;
  const auto [pid, time] = *std::exchange(kill_in_front_, std::nullopt);
  const std::string& why = report["reason"].text();
  const Measured bytes = amount(report["bytes"]);
  const Message text = why.empty() ? say("The app (process {}) was killed in front, as iOS does for memory "
                                         "or for a hang; no report says which",
                                         pid)
                       : bytes     ? say("The app (process {}) was killed for memory at {:.0f} MiB ({})", pid,
                                         *bytes / (1 << 20), why)
                                   : say("The app (process {}) was killed for memory ({})", pid, why);
  context_.projector.mark(std::max<Nanos>(time, 0), why.empty() ? Mark::kCrash : Mark::kMemoryKill,
                          text.english());
}

void AppMarks::feed_report(const RawValue& report) {
  if (kill_in_front_ && report["pid"].integer() == kill_in_front_->pid) mark_kill(report);
}

void AppMarks::finish() {
  settle(kMaxTime);
  mark_kill();
}

void AppMarks::settle(Nanos time) {
  if (kill_in_front_ && time != kMaxTime && kill_in_front_->time < time - kLatestReport) mark_kill();
  if (!unexplained_end_ || unexplained_end_->time >= time) return;
  const Moment end = *std::exchange(unexplained_end_, std::nullopt);
  context_.projector.mark(end.time, "exit",
                          say("The app (process {}) ended; the phone did not say why", end.pid).english());
}

}  // namespace frameowl::metrics::ios
