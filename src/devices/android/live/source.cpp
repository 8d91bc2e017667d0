#include "devices/android/live/source.h"

#include <algorithm>
#include <future>
#include <optional>
#include <utility>

#include "devices/android/adb/facts.h"
#include "devices/android/adb/faults.h"
#include "devices/android/live/app.h"
#include "devices/android/live/dump_poller.h"
#include "devices/android/live/file_poller.h"
#include "devices/android/live/frame_poller.h"
#include "devices/android/live/warnings.h"
#include "model/live/android_events.h"

namespace frameowl::devices::android {
namespace {

namespace events = android_events;

constexpr Nanos kFilePeriod = 500 * kMillisecond;
constexpr Nanos kThreadPeriod = kSecond;
constexpr Nanos kRetryPeriod = 500 * kMillisecond;
// Longer than the 10 s after which dumpsys gives up by itself.
constexpr Nanos kDumpTimeout = 15 * kSecond;
constexpr Nanos kLastPollTimeout = kSecond;
// Waits are cut into pieces, because the clock need not run at the speed of real time.
constexpr Nanos kNap = 20 * kMillisecond;

Phone with_wait_limit(const Phone& phone, WaitLimit wait_limit) {
  AdbOptions options = phone.options();
  options.wait_limit = std::move(wait_limit);
  return {options, phone.serial()};
}

// Keeps to its grid, and skips the turns that it has missed.
struct Timer {
  Nanos period = 0;
  Nanos due = 0;

  bool fires(Nanos now) {
    if (now < due) return false;
    due += ((now - due) / period + 1) * period;
    return true;
  }
};

// Frames and kernel files are polled on the caller's thread, and costly dumps on another, each with a shell
// of its own, so that no dump delays a frame poll. Only the first decides that the link is lost.
class Source : public LiveSource {
 public:
  Source(const Phone& phone, LiveOptions options)
      : options_(std::move(options)),
        phone_(with_wait_limit(phone, {phone.options().wait_limit.timeout, options_.stop})) {}

  Subject prepare() override {
    facts_ = read_facts(phone_);
    Shell shell(phone_);
    const std::string& app = options_.app_id;
    const dumpsys::Package package = find_package(shell, app);
    target_.emplace(options_, package);
    // What is in the log already is not of this run.
    ask_events(*target_, shell, log_);
    target_->set_processes(dumpsys::parse_app_processes(ask_processes(*target_, shell).output.out, package));
    files_ = readable_files(*target_, shell);
    Subject subject{.platform = "android",
                    .phone_id = phone_.serial(),
                    .phone_name = facts_.name,
                    .model = facts_.model,
                    .os = facts_.os,
                    .connection = facts_.connection,
                    .simulated = facts_.simulated,
                    .app_id = app,
                    .app_version = package.version,
                    .warnings = find_warnings(*target_, facts_, shell, files_)};
    if (options_.launch) launch(shell, app);
    poll_before_start(shell);
    return subject;
  }

  void run(const LiveSink& sink) override {
    target_->set_sink(sink);
    for (RawEvent& event : before_start_) {
      event.arrival = target_->now();
      sink.event(event);
    }
    while (!options_.stop->cancelled()) {
      try {
        record_connection();
      } catch (const LinkError& error) {
        if (options_.stop->cancelled()) break;
        if (std::exchange(connected_, false)) {
          target_->send(events::kLink, {.command = std::string(events::kDisconnected),
                                        .asked = target_->now(),
                                        .output = {.err = error.what()}});
        }
        pause_until(target_->now() + kRetryPeriod);
      }
    }
    if (connected_) poll_once_more();
  }

 private:
  bool wants_frames() const { return target_->wants({"frame.", "device.display."}); }

  // The frames of the first poll are the past. With it behind us, the recording's first second is whole.
  void poll_before_start(Shell& shell) {
    target_->set_sink({.event = [this](const RawEvent& event) { before_start_.push_back(event); }});
    frames_.emplace(*target_);
    if (wants_frames()) frames_->poll(shell);
  }

  void pause_until(Nanos time) const {
    for (Nanos now = options_.clock(); now < time && !options_.stop->cancelled(); now = options_.clock()) {
      if (options_.pass_time) {
        options_.pass_time();
        continue;
      }
      try {
        Deadline(std::min(time - now, kNap), options_.stop).sleep();
      } catch (const LinkError&) {
        return;
      }
    }
  }

  void record_connection() {
    if (!connected_) {
      // A phone that restarts lets adb in before its services are up.
      read_facts(phone_);
      frames_.emplace(*target_);
    }
    Shell shell(phone_);
    const Reply processes = ask_processes(*target_, shell);
    target_->set_processes(dumpsys::parse_app_processes(processes.output.out, target_->package()));
    connected_ = true;
    target_->send(events::kLink, {.command = std::string(events::kConnected), .asked = processes.asked},
                  RawValue::dictionary({{"uid", target_->package().uid}}));
    target_->send(events::kProcesses, processes);

    const auto done = std::make_shared<Cancellation>();
    const Phone patient = with_wait_limit(phone_, {kDumpTimeout, done});
    DumpPoller dumps(*target_, log_, patient, facts_.sdk);
    // In virtual time a dump takes no time, and one thread keeps the run repeatable.
    if (options_.pass_time) return poll_quickly(shell, &dumps);
    // Its end waits for the thread, which the line after it has cancelled by then.
    [[maybe_unused]] const std::future<void> dumping =
        std::async(std::launch::async, [&] { poll_slowly(patient, dumps, done); });
    const std::shared_ptr<void> on_exit(nullptr, [&](void*) { done->cancel(); });
    poll_quickly(shell, nullptr);
  }

  void poll_quickly(Shell& shell, DumpPoller* dumps) {
    const Nanos start = target_->now();
    Nanos frames_due = wants_frames() ? start : kMaxTime;
    Timer files{kFilePeriod, start};
    Timer threads{kThreadPeriod, start - kThreadPeriod / 2};
    while (!options_.stop->cancelled()) {
      const Nanos now = target_->now();
      if (now >= frames_due) frames_due = now + frames_->poll(shell);
      if (files.fires(now)) poll_files(*target_, shell, files_);
      if (threads.fires(now)) poll_threads(*target_, shell);
      while (dumps != nullptr && dumps->poll(shell)) {
      }
      pause_until(std::min({frames_due, files.due, threads.due}));
    }
  }

  static void poll_slowly(const Phone& phone, DumpPoller& dumps, const std::shared_ptr<Cancellation>& done) {
    for (Nanos wait = 0; !done->cancelled(); wait = kRetryPeriod) {
      try {
        Deadline(wait, done).sleep();
        Shell shell(phone);
        while (!done->cancelled()) {
          if (!dumps.poll(shell)) Deadline(kNap, done).sleep();
        }
      } catch (const LinkError&) {
        continue;
      }
    }
  }

  // The last frames, and a crash that ended the test.
  void poll_once_more() {
    try {
      Shell shell(with_wait_limit(phone_, {kLastPollTimeout, nullptr}));
      if (wants_frames()) frames_->poll(shell);
      target_->send(events::kLog, ask_events(*target_, shell, log_));
    } catch (const LinkError&) {
      return;
    }
  }

  const LiveOptions options_;
  const Phone phone_;
  PhoneFacts facts_;
  std::optional<Target> target_;
  std::vector<std::string> files_;
  EventLog log_;
  std::optional<FramePoller> frames_;
  std::vector<RawEvent> before_start_;
  bool connected_ = true;
};

}  // namespace

std::unique_ptr<LiveSource> make_live_source(const Phone& phone, const LiveOptions& options) {
  return std::make_unique<Source>(phone, options);
}

}  // namespace frameowl::devices::android
