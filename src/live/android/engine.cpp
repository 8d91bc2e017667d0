#include "live/android/engine.h"

#include <fmt/core.h>

#include <utility>

#include "base/text.h"
#include "live/android/battery_values.h"
#include "live/android/frame_follower.h"
#include "live/android/gauges.h"
#include "model/live/android_events.h"

namespace frameowl::metrics::android {
namespace {

namespace events = android_events;

// In percent of a core. A game that is stuck still runs its audio and its workers.
constexpr double kQuietApp = 10;

class Engine : public Deriver {
 public:
  explicit Engine(const Plan& plan)
      : start_(plan.start), readings_(plan), app_(readings_, plan.app_id), frames_(readings_, plan) {}

  void feed(const RawEvent& event) override {
    const Answer answer(event, start_);
    const std::string_view source = event.source;
    if (source == events::kLink) return read_link(answer);
    if (source == events::kLatency) return frames_.read_latency(answer, app_.why_no_frames());
    if (source == events::kFramestats) return frames_.read_framestats(answer);
    if (source == events::kTimeline) return frames_.read_timeline(answer, app_.why_no_frames());
    if (source == events::kNoFrames) return frames_.read_absence(answer);
    if (source == events::kFrameHistogram) return frames_.read_histogram(answer);
    if (source == events::kDisplayModes) return frames_.read_display_modes(answer);
    if (source == events::kKernelFiles) return read_files(answer);
    if (source == events::kThreadFiles) return read_threads(answer);
    if (source == events::kProcesses) return app_.read_processes(answer);
    if (source == events::kActivity) return app_.read_activity(answer);
    if (source == events::kLog) return app_.read_log(answer);
    if (source == events::kMeminfo) return read_meminfo(readings_, answer);
    if (source == events::kMeminfoBefore) return read_pss_once(readings_, answer, "pss_before_mib");
    if (source == events::kMeminfoAfter) return read_pss_once(readings_, answer, "pss_after_mib");
    if (source == events::kLaunch) return app_.note_launch();
    if (source == events::kExits) return app_.read_exits(answer);
    if (source == events::kAppLog) return app_.read_own_log(answer);
    if (source == events::kMainThread) return app_.read_main_thread(answer);
    if (source == events::kGpuWork) return read_gpu_work(readings_, answer, uid_);
    if (source == events::kGpuMemory) return read_gpu_memory(readings_, answer, app_);
    if (source == events::kBattery) return battery_.read_dump(answer);
    if (source == events::kThermal) return read_thermal(readings_, answer);
    if (source == events::kTraffic) return read_traffic(readings_, answer, uid_);
  }

  Tick publish(Nanos time) override {
    frames_.before_tick(time);
    return readings_.publish(time);
  }
  Nanos frames_known_until() override { return frames_.known_at_end(); }
  Tick close(Nanos time) override { return readings_.projector().close(time); }

 private:
  void read_link(const Answer& answer) {
    const bool connected = answer.event.selector == events::kConnected;
    Projector& projector = readings_.projector();
    if (connected) {
      uid_ = answer.event.value["uid"].integer().value_or(0);
      app_.connect(uid_);
    } else {
      frames_.start_over(reason::kDisconnected);
      cpu_.forget();
    }
    projector.set_connected(connected);
    if (std::exchange(connected_, connected) == connected) return;
    projector.mark(answer.arrival, connected ? "reconnected" : "disconnected",
                   connected ? say("The phone is back").english() : answer.event.value["error"].text());
  }

  std::optional<FileSample> sample_of(const Answer& answer) {
    dumpsys::Files files = dumpsys::split_files(answer.text);
    const std::optional<Nanos> uptime = dumpsys::parse_uptime(dumpsys::content_of(files, "/proc/uptime"));
    if (uptime) return FileSample{answer.arrival, *uptime, std::move(files)};
    readings_.explain(answer.arrival, "/proc/uptime",
                      answer.event.value["error"].text() + std::string(answer.text));
    return std::nullopt;
  }

  void read_files(const Answer& answer) {
    const std::optional<FileSample> sample = sample_of(answer);
    if (!sample) return;
    for (const RawValue& item : answer.event.value["pids"].items()) {
      const std::int64_t pid = item.integer().value_or(0);
      const std::string path = fmt::format("/proc/{}/stat", pid);
      const auto stat = dumpsys::parse_task_stat(dumpsys::content_of(sample->files, path));
      if (stat ? stat->dead : contains(answer.event.value["error"].text(), path + ": No such")) {
        app_.note_ended(answer.arrival, pid);
      }
    }
    const std::optional<double> usage = cpu_.read(*sample);
    if (usage && *usage < kQuietApp) frames_.note_quiet({last_sample_, answer.arrival});
    last_sample_ = answer.asked;
    read_file_gauges(readings_, *sample, app_);
    battery_.read_files(*sample);
  }

  void read_threads(const Answer& answer) {
    if (const std::optional<FileSample> sample = sample_of(answer)) cpu_.read_threads(*sample);
  }

  const Nanos start_;
  Readings readings_;
  AppFollower app_;
  FrameFollower frames_;
  CpuValues cpu_{readings_, app_};
  BatteryValues battery_{readings_};
  std::int64_t uid_ = 0;
  bool connected_ = true;
  Nanos last_sample_ = 0;
};

}  // namespace

std::unique_ptr<Deriver> make_engine(const Plan& plan) { return std::make_unique<Engine>(plan); }

}  // namespace frameowl::metrics::android
