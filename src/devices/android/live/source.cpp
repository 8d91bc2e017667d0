#include "devices/android/live/source.h"

#include <algorithm>
#include <functional>
#include <future>
#include <optional>
#include <utility>

#include "devices/android/adb/facts.h"
#include "devices/android/adb/faults.h"
#include "devices/android/adb/quote.h"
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
// Longer than the 2 s for which Android waits for a main thread.
constexpr Nanos kLastPollTimeout = 3 * kSecond;
// How long after the end a frame that was overdue is waited for. By then a game counts as frozen.
constexpr Nanos kLongestLastFrame = 600 * kMillisecond;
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

// Does a piece of work if one is due. False if none was.
using Chore = std::function<bool(Shell&)>;

// Frames are polled on the caller's thread, which alone decides that the link is lost. Each other chore has a
// thread and a shell of its own, so that nothing delays a frame poll.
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
    target_->set_sink({.event = [this](const RawEvent& event) { before_start_.push_back(event); }});
    watch_.emplace(*target_, shell, facts_.sdk);
    if (wants_frames()) feed_ = find_frame_feed(shell);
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
                    .warnings = find_warnings(*target_, facts_, shell, files_, feed_),
                    .conditions = conditions_of(package)};
    if (options_.launch) {
      const std::string activity = ready_to_launch(shell, app);
      if (options_.before_launch) options_.before_launch();
      launch(shell, activity);
      target_->set_processes({});
      target_->send(events::kLaunch, {.asked = target_->now()});
    }
    read_pss(events::kMeminfoBefore);
    // The frames of the first poll are the past. With it behind us, the recording's first second is whole.
    begin_frames(shell);
    if (wants_frames()) frames_->poll(shell);
    frames_->assist(shell);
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
        pause_until(target_->now() + kRetryPeriod, options_.stop);
      }
    }
    if (connected_) finish();
  }

 private:
  bool wants_frames() const { return target_->wants({"frame.", "device.display."}); }

  void begin_frames(Shell& shell) {
    frames_.emplace(*target_, feed_);
    if (wants_frames() && feed_ != FrameFeed::kNone) frames_->begin(shell, facts_.sdk);
  }

  // Only outside the run, where it disturbs nothing that is measured. A phone that is too slow has no PSS.
  void read_pss(std::string_view source) {
    if (!target_->wants({"app.memory.resident", "app.memory.pss"})) return;
    try {
      Shell shell(with_wait_limit(phone_, {kLastPollTimeout, nullptr}));
      send_meminfo(*target_, shell, source);
    } catch (const LinkError&) {
      return;
    }
  }

  // `stop` may be null.
  void pause_until(Nanos time, const std::shared_ptr<Cancellation>& stop) const {
    for (Nanos now = options_.clock(); now < time && !(stop && stop->cancelled()); now = options_.clock()) {
      if (options_.pass_time) {
        options_.pass_time();
        continue;
      }
      try {
        Deadline(std::min(time - now, kNap), stop).sleep();
      } catch (const LinkError&) {
        return;
      }
    }
  }

  void record_connection() {
    // A phone that restarts lets adb in before its services are up.
    if (!connected_) read_facts(phone_);
    Shell shell(phone_);
    const Reply processes = ask_processes(*target_, shell);
    target_->set_processes(dumpsys::parse_app_processes(processes.output.out, target_->package()));
    if (!connected_) begin_frames(shell);
    connected_ = true;
    target_->send(events::kLink, {.command = std::string(events::kConnected), .asked = processes.asked},
                  RawValue::dictionary({{"uid", target_->package().uid}}));
    target_->send(events::kProcesses, processes);

    const auto done = std::make_shared<Cancellation>();
    const Phone patient = with_wait_limit(phone_, {kDumpTimeout, done});
    DumpPoller dumps(*target_, *watch_, patient, facts_.sdk);
    Timer files{kFilePeriod, target_->now()};
    Timer threads{kThreadPeriod, target_->now() - kThreadPeriod / 2};
    const Chore read_files = [&](Shell& own) {
      const Nanos now = target_->now();
      if (files.fires(now)) poll_files(*target_, own, files_);
      if (threads.fires(now)) poll_threads(*target_, own);
      return false;
    };
    std::vector<Chore> chores = {[&](Shell& own) { return frames_->assist(own); }, read_files,
                                 [&](Shell& own) { return dumps.poll(own); }};
    // In virtual time a dump takes no time, and one thread keeps the run repeatable. Without frames, the
    // files show a lost link.
    const std::size_t own_chores = options_.pass_time ? chores.size() : wants_frames() ? 0 : 2;
    // Their end waits for the threads, which the line after them has cancelled by then.
    std::vector<std::future<void>> helpers;
    const std::shared_ptr<void> on_exit(nullptr, [&](void*) { done->cancel(); });
    for (std::size_t next = own_chores; next < chores.size(); ++next)
      helpers.push_back(std::async(std::launch::async, keep_doing, patient, chores[next], done));
    for (Nanos frames_due = wants_frames() ? 0 : kMaxTime; !options_.stop->cancelled();) {
      const Nanos now = target_->now();
      if (now >= frames_due) frames_due = now + frames_->poll(shell);
      for (std::size_t next = 0; next < own_chores; ++next) {
        while (chores[next](shell)) {
        }
      }
      pause_until(own_chores == 0 ? frames_due : std::min({frames_due, files.due, threads.due}),
                  options_.stop);
    }
  }

  static void keep_doing(const Phone& phone, const Chore& chore, const std::shared_ptr<Cancellation>& done) {
    for (Nanos wait = 0; !done->cancelled(); wait = kRetryPeriod) {
      try {
        Deadline(wait, done).sleep();
        Shell shell(phone);
        while (!done->cancelled()) {
          if (!chore(shell)) Deadline(kNap, done).sleep();
        }
      } catch (const LinkError&) {
        continue;
      }
    }
  }

  // A frame that was due before the end is of this run, however late it comes.
  void read_last_frames(Shell& shell, Nanos end) {
    const auto sees_new_frame = [&] {
      pause_until(target_->now() + 2 * events::kReportDelay, nullptr);
      return frames_->poll_after(shell, end) || !frames_->has_layer();
    };
    frames_->poll_after(shell, end);
    if (!frames_->has_layer() || sees_new_frame()) return;
    // A deadlock uses no more CPU than a rest does. The run is over, so the app itself can be asked.
    target_->send(events::kMainThread,
                  target_->ask(shell, command_line({"dumpsys", "activity", target_->package().name + "/"}) +
                                          " | grep -oE 'Local Activity|Failure while dumping'"));
    while (!sees_new_frame() && target_->now() < end + kLongestLastFrame) {
    }
  }

  // The last frames, a crash that ended the test, and PSS.
  void finish() {
    const Nanos end = target_->now();
    bool has_last_frames = !wants_frames();
    try {
      Shell shell(with_wait_limit(phone_, {kLastPollTimeout, nullptr}));
      if (wants_frames()) read_last_frames(shell, end);
      has_last_frames = true;
      watch_->send_events(shell);
      watch_->send_exits(shell, true);
      watch_->send_own_log(shell);
      read_pss(events::kMeminfoAfter);
    } catch (const LinkError&) {
      if (!has_last_frames)
        target_->send(events::kNoFrames, {.command = std::string(events::kUnanswered), .asked = end});
    }
  }

  const LiveOptions options_;
  const Phone phone_;
  PhoneFacts facts_;
  std::optional<Target> target_;
  std::vector<std::string> files_;
  std::optional<AppWatch> watch_;
  FrameFeed feed_ = FrameFeed::kLatency;
  std::optional<FramePoller> frames_;
  std::vector<RawEvent> before_start_;
  bool connected_ = true;
};

}  // namespace

std::unique_ptr<LiveSource> make_live_source(const Phone& phone, const LiveOptions& options) {
  return std::make_unique<Source>(phone, options);
}

}  // namespace frameowl::devices::android
