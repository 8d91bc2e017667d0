#include "sim/android/perfetto/recording.h"

#include <fmt/core.h>

#include <deque>
#include <utility>

#include "capture_config/settings.h"
#include "sim/android/perfetto/feed.h"
#include "sim/android/perfetto/read_back.h"

namespace frameowl::sim::android {
namespace {

constexpr Nanos kPollPeriod = 10 * kMillisecond;
constexpr Nanos kServiceWatchdog = 30 * kSecond;

std::string_view mode_of(const config::Node& root, const Phone& phone) {
  const bool may_clone = root.block("trigger_config").is_true("use_clone_snapshot_if_available");
  return may_clone && phone.version() >= 15 ? "CLONE_SNAPSHOT" : config::trigger_mode(root);
}

class Recording {
 public:
  Recording(Call& call, const config::Node& root, const std::string& output)
      : call_(call), root_(root), output_(output), mode_(mode_of(root, call.phone)) {
    const Nanos length = mode_.empty() ? milliseconds_of(root, "duration_ms")
                                       : milliseconds_of(root.block("trigger_config"), "trigger_timeout_ms");
    window_ = {call.phone.now(), length > 0 ? call.phone.now() + length : kMaxTime};
    log_line(call, "Connected to the Perfetto traced service, " +
                       (length > 0 ? fmt::format("TTL: {}s", (length + kSecond - 1) / kSecond)
                                   : "starting tracing"));
  }

  int run(TracingService::Session& session) {
    if (output_ == "-" && root_.is_true("write_into_file") && mode_.empty()) return stream();
    for (bool alive = true; alive && call_.phone.now() < window_.end;) {
      alive = call_.sleep(kPollPeriod);
      for (const ReceivedTrigger& trigger : session.take_triggers()) receive(trigger);
      while (alive && !snapshots_due_.empty() && snapshots_due_.front() <= call_.phone.now()) {
        write(fmt::format("{}.{}", output_, snapshots_++), snapshots_due_.front());
        snapshots_due_.pop_front();
      }
    }
    const int signal = call_.job.signal;
    if (signal != 0 && signal != kSigTerm && signal != kSigInt) return 128 + signal;
    if (signal != 0) log_line(call_, "SIGINT/SIGTERM received: disabling tracing.");
    write(output_, std::min(window_.end, call_.phone.now()));
    return 0;
  }

 private:
  // The service itself writes, on its main thread. SELinux lets it use a pipe, and not adbd's socket.
  int stream() {
    TraceFeed feed(call_.phone, root_, window_.start);
    bool alive = call_.is_piped;
    while (alive && call_.phone.now() < window_.end) {
      alive = call_.sleep(kPollPeriod);
      while (feed.next_write() <= call_.phone.now()) {
        if (!write_as_service(feed.write())) return 1;
      }
    }
    const int signal = call_.job.signal;
    if (signal != 0 && signal != kSigTerm && signal != kSigInt) return 128 + signal;
    if (call_.is_piped && !write_as_service(feed.end(call_.phone.now()))) return 1;
    log_line(call_, "Trace written into the output file");
    return 0;
  }

  // False if it waited so long that its watchdog killed it.
  bool write_as_service(const std::string& bytes) {
    const Nanos began = call_.phone.now();
    call_.out(bytes);
    if (call_.phone.now() - began < kServiceWatchdog) return true;
    call_.phone.set_property("init.svc.traced", "stopped");
    log_line(call_, "Disconnected from the traced service");
    return false;
  }

  void receive(const ReceivedTrigger& trigger) {
    if (trigger.time >= window_.end) return;
    const Nanos due = trigger.time + trigger.stop_delay;
    if (mode_ == "CLONE_SNAPSHOT") {
      snapshots_due_.insert(std::ranges::upper_bound(snapshots_due_, due), due);
    } else if (triggers_.empty()) {
      window_ = {mode_ == "START_TRACING" ? trigger.time : window_.start, due};
    }
    triggers_.push_back(trigger);
  }

  // A snapshot takes the triggers with it, and without a trigger nothing is written.
  void write(const std::string& path, Nanos until) {
    const std::vector<ReceivedTrigger> triggers = std::exchange(triggers_, {});
    const bool has_data = mode_.empty() || !triggers.empty();
    const std::string bytes = has_data ? read_back(call_.phone, root_, {window_.start, until}, triggers) : "";
    if (path == "-") {
      call_.out(bytes);
    } else if (path != output_ || call_.phone.files().kind(path) == FileSystem::Kind::kFile) {
      // If it was removed meanwhile, the bytes go to a file without a name.
      call_.phone.files().write(path, bytes);
    }
    log_line(call_, root_.is_true("write_into_file")
                        ? "Trace written into the output file"
                        : fmt::format("Wrote {} bytes into {}", bytes.size(), path == "-" ? "stdout" : path));
  }

  Call& call_;
  const config::Node& root_;
  const std::string& output_;
  const std::string_view mode_;
  Interval window_;
  std::vector<ReceivedTrigger> triggers_;
  std::deque<Nanos> snapshots_due_;
  int snapshots_ = 0;
};

// Before Android 12, the service tells its reason only to logcat.
int refuse(Call& call, const std::string& why, const std::string& output) {
  if (call.phone.version() < 12) {
    log_line(call, "Wrote 0 bytes into " + output);
    return 0;
  }
  log_line(call, "Service error: " + why);
  if (output != "-") call.phone.files().remove(output);
  return 0;
}

}  // namespace

void log_line(const Call& call, std::string_view message) {
  const Nanos ms = (kBoottimeAtStart + call.phone.now()) / kMillisecond;
  call.err(
      call.phone.version() <= 10
          ? fmt::format("\x1b[90mperfetto_cmd.cc:604      \x1b[0m \x1b[39m{}\x1b[0m\n", message)
          : fmt::format("[{:03}.{:03}]    perfetto_cmd.cc:1046 {}\n", ms / 1000 % 1000, ms % 1000, message));
}

int run_recording(Call& call, TracingService& service, const config::Node& root, const std::string& output) {
  TracingService::Session session(service, root);
  Recording recording(call, root, output);
  if (!session.refusal()) return recording.run(session);
  return refuse(call, *session.refusal(), output);
}

}  // namespace frameowl::sim::android
