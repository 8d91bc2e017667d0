#include "capture_config/presets.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/error.h"
#include "capture_config/config_writer.h"
#include "capture_config/settings.h"
#include "capture_config/suggest.h"

namespace frameowl::config {
namespace {

// Whatever writes fast goes to the first buffer. Names and frames go to the second, out of its way.
constexpr int kBulkBuffer = 0;
constexpr int kMeaningBuffer = 1;

constexpr std::string_view kSchedulingEvents =
    "sched/sched_switch sched/sched_blocked_reason sched/sched_process_exit task/task_newtask "
    "task/task_rename power/cpu_frequency power/cpu_frequency_limits";
// Before Android 12, the SELinux policy of a user build denies all of these, and allows sched_wakeup.
constexpr std::string_view kSchedulingEventsFrom12 =
    "sched/sched_waking sched/sched_wakeup_new sched/sched_process_free thermal/thermal_temperature "
    "thermal/cdev_update";
constexpr std::string_view kJankEvents =
    "power/cpu_idle power/gpu_frequency power/suspend_resume dma_fence/* fence/* "
    "gpu_mem/gpu_mem_total binder/binder_transaction binder/binder_transaction_received";
constexpr std::string_view kCauseEvents =
    "power/cpu_frequency_limits binder/binder_transaction binder/binder_transaction_received "
    "vmscan/mm_vmscan_direct_reclaim_begin vmscan/mm_vmscan_direct_reclaim_end";
constexpr std::string_view kMemoryPressureEvents =
    "oom/oom_score_adj_update lowmemorykiller/lowmemory_kill vmscan/mm_vmscan_direct_reclaim_begin "
    "vmscan/mm_vmscan_direct_reclaim_end";
constexpr std::string_view kFileSyncEvents =
    "f2fs/f2fs_sync_file_enter f2fs/f2fs_sync_file_exit ext4/ext4_sync_file_enter ext4/ext4_sync_file_exit";
// Only categories that every phone has: atrace can give up on all of them over one that it lacks.
constexpr std::string_view kJankCategories = "gfx view input am wm dalvik aidl binder_driver";

// For a POSIX extended expression, which is what phones match with.
std::string regex_for(std::string_view app) {
  std::string pattern;
  for (const char c : app) {
    if (is_one_of(c, "\\.[(){}*+?|^$")) pattern += '\\';
    pattern += c;
  }
  // The app's other processes are named APP:SUFFIX, and some builds of the SDK add -PID.
  return pattern + "([:-].*)?";
}

class PresetWriter : public ConfigWriter {
 public:
  PresetWriter(std::string_view app, int android) : app_(app), android_(android) {}

  void jank() {
    timed(5'000);
    ftrace({kSchedulingEvents, wakers_and_heat(), kJankEvents, kMemoryPressureEvents},
           fmt::format("{} memreclaim", kJankCategories), [&] { low_memory_kills(); });
    frames_and_names(0);
    gpu_memory();
    power();
    system_memory();
  }

  void startup() {
    timed(10'000);
    ftrace({kSchedulingEvents, wakers_and_heat(), "power/cpu_idle", kFileSyncEvents, kMemoryPressureEvents},
           "am wm gfx view input dalvik res pm ss aidl database binder_driver memreclaim",
           [&] { low_memory_kills(); });
    frames_and_names(0);
    system_memory();
  }

  void memory() {
    timed(30'000);
    comment(say("The app must be profileable or debuggable."));
    source("android.heapprofd", kBulkBuffer, "heapprofd_config", [&] {
      number("sampling_interval_bytes", 4096);
      string("process_cmdline", app_);
      number("shmem_size_bytes", 8 << 20);
      block("continuous_dump_config", [&] { number("dump_interval_ms", 5'000); });
    });
    ftrace({"task/task_newtask task/task_rename sched/sched_process_free", kMemoryPressureEvents},
           "view am dalvik", [&] { low_memory_kills(); });
    frames_and_names(1'000);
    gpu_memory();
    system_memory();
  }

  void cpu() {
    if (android_ < 11) {
      throw Error(Error::Kind::kUsage, say("Android {} cannot sample stacks into a trace", android_),
                  say("Use a phone with Android 11 or later, or the preset jank."));
    }
    timed(10'000);
    comment(say("The app must be profileable or debuggable."));
    source("linux.perf", kBulkBuffer, "perf_event_config", [&] { stack_sampling(100); });
    ftrace({kSchedulingEvents, wakers_and_heat()}, "gfx view dalvik binder_driver", [] {});
    frames_and_names(0);
  }

  // Only what tells a cause. import/perfetto/stream_progress.h counts on its periods.
  void causes() {
    buffer(16, "RING_BUFFER");
    buffer(4, "RING_BUFFER");
    clear_state_every(10'000);
    words("write_into_file", "true");
    number("file_write_period_ms", 250);
    number("flush_period_ms", 500);
    number("flush_timeout_ms", 1'000);
    ftrace({kSchedulingEvents, wakers_and_heat(), kCauseEvents},
           "gfx view input dalvik aidl binder_driver memreclaim", [] {});
    frames_and_names(0);
  }

  void flight_recorder() {
    buffer(64, "RING_BUFFER");
    comment(say("Frames, names and the app's own events, which scheduling cannot overwrite here."));
    buffer(8, "RING_BUFFER");
    clear_state_every(10'000);
    comment(say("A quiet source would otherwise hold its data back until it has a whole chunk."));
    number("flush_period_ms", 10'000);
    trigger();
    ftrace({kSchedulingEvents, wakers_and_heat(), kJankEvents}, kJankCategories, [&] {
      number("buffer_size_kb", 4096);
      number("drain_period_ms", 250);
    });
    frames_and_names(5'000);
    if (android_ >= 11) track_events();
  }

 private:
  using Body = std::function<void()>;

  std::string_view wakers_and_heat() const {
    return android_ >= kWakingAndroid ? kSchedulingEventsFrom12 : "sched/sched_wakeup";
  }

  void buffer(std::uint64_t mib, std::string_view policy) {
    block("buffers", [&] {
      number("size_kb", mib * 1024);
      words("fill_policy", policy);
    });
  }

  void clear_state_every(int ms) {
    block("incremental_state_config", [&] { number("clear_period_ms", ms); });
  }

  void timed(int duration_ms) {
    number("duration_ms", duration_ms);
    buffer(64, "DISCARD");
    buffer(4, "RING_BUFFER");
    clear_state_every(10'000);
    blank_line();
  }

  void config(std::string_view name, int target, std::string_view settings = {}, const Body& body = {}) {
    block("config", [&] {
      string("name", name);
      number("target_buffer", target);
      if (body) block(settings, body);
    });
  }

  void source(std::string_view name, int target, std::string_view settings = {}, const Body& body = {}) {
    block("data_sources", [&] { config(name, target, settings, body); });
  }

  void ftrace(const Words& event_lists, std::string_view categories, const Body& more) {
    source(kFtraceSource, kBulkBuffer, "ftrace_config", [&] {
      for (const std::string_view events : event_lists) strings("ftrace_events", events);
      strings("atrace_categories", categories);
      string("atrace_apps", app_);
      more();
      if (android_ >= 11) block("compact_sched", [&] { words("enabled", "true"); });
    });
  }

  void low_memory_kills() { string("atrace_apps", "lmkd"); }

  void frames_and_names(int poll_ms) {
    if (android_ >= kFrameTimelineAndroid) source(kFrameTimelineSource, kMeaningBuffer);
    source("linux.process_stats", kMeaningBuffer, "process_stats_config", [&] {
      words("scan_all_processes_on_start", "true");
      words("record_thread_names", "true");
      if (poll_ms > 0) number("proc_stats_poll_ms", poll_ms);
    });
    source("android.packages_list", kMeaningBuffer, "packages_list_config",
           [&] { string("package_name_filter", app_); });
    if (android_ >= 11) source("linux.system_info", kMeaningBuffer);
  }

  void gpu_memory() {
    if (android_ >= 12) source("android.gpu.memory", kMeaningBuffer);
  }

  void power() {
    source("android.power", kMeaningBuffer, "android_power_config", [&] {
      number("battery_poll_ms", 1'000);
      words("battery_counters",
            "BATTERY_COUNTER_CAPACITY_PERCENT BATTERY_COUNTER_CHARGE BATTERY_COUNTER_CURRENT");
      if (android_ >= 15) words("battery_counters", "BATTERY_COUNTER_VOLTAGE");
      words("collect_power_rails", "true");
    });
  }

  void system_memory() {
    source("linux.sys_stats", kMeaningBuffer, "sys_stats_config", [&] {
      number("meminfo_period_ms", 1'000);
      number("vmstat_period_ms", 1'000);
      if (android_ >= 13) {
        comment(say("The kernel reports a CPU's frequency only when it changes."));
        number("cpufreq_period_ms", 1'000);
      }
    });
  }

  void stack_sampling(int hertz) {
    if (android_ < 12) {
      words("all_cpus", "true");
      number("sampling_frequency", hertz);
      return string("target_cmdline", app_);
    }
    block("timebase", [&] { number("frequency", hertz); });
    block("callstack_sampling", [&] { block("scope", [&] { string("target_cmdline", app_); }); });
  }

  void trigger() {
    const bool snapshots = android_ >= 15;
    blank_line();
    comment(snapshots ? say("`trigger_perfetto {}` saves the rings, and recording goes on.", kJankTrigger)
                      : say("`trigger_perfetto {}` saves the rings and ends the recording.", kJankTrigger));
    block("trigger_config", [&] {
      words("trigger_mode", snapshots ? "CLONE_SNAPSHOT" : "STOP_TRACING");
      number("trigger_timeout_ms", 3'600'000);
      block("triggers", [&] {
        string("name", kJankTrigger);
        comment(say("trigger_perfetto, whoever runs it, and the Perfetto SDK in the app."));
        string("producer_name_regex", "perfetto_cmd_producer|" + regex_for(app_));
        number("stop_delay_ms", 1'000);
        if (android_ >= 12) number("max_per_24_h", 10);
      });
    });
    blank_line();
  }

  void track_events() {
    block("data_sources", [&] {
      string("producer_name_regex_filter", regex_for(app_));
      config("track_event", kMeaningBuffer, "track_event_config", [&] {
        strings("enabled_categories", "ui memory app");
        string("disabled_categories", "*");
      });
    });
  }

  std::string_view app_;
  int android_;
};

struct Preset {
  std::string_view name;
  Message purpose;
  void (PresetWriter::*write)();
};

const std::array<Preset, 5> kPresets = {{
    {"jank", say("Which frames were late, and why."), &PresetWriter::jank},
    {"startup", say("Where a start's time goes. Start the app once recording has begun."),
     &PresetWriter::startup},
    {"memory", say("Native allocations by stack, and memory pressure."), &PresetWriter::memory},
    {"cpu", say("The app's stacks, sampled at 100 Hz."), &PresetWriter::cpu},
    {"flight-recorder", say("The seconds before a jank, kept in rings until a trigger."),
     &PresetWriter::flight_recorder},
}};

void check_app(std::string_view app) {
  // atrace takes its apps as one list with commas, and * as all apps.
  if (!app.empty() &&
      std::all_of(app.begin(), app.end(), [](char c) { return is_printable(c) && !is_one_of(c, ",*"); }))
    return;
  throw Error(Error::Kind::kUsage, say("{} is not the name of one app", shown(app)),
              say("Give its package name, such as --app com.example.owl."));
}

}  // namespace

bool is_optional_event(std::string_view event) {
  return is_listed(event.substr(0, event.find('/')),
                   "dma_fence fence gpu_mem thermal lowmemorykiller f2fs ext4") ||
         is_listed(event.substr(event.find('/') + 1),
                   "gpu_frequency cpu_frequency_limits suspend_resume sched_blocked_reason "
                   "sched_process_free");
}

Words preset_names() {
  Words names;
  for (const Preset& known : kPresets) names.push_back(known.name);
  return names;
}

std::string causes_config(std::string_view app, AndroidVersion phone) {
  check_app(app);
  PresetWriter writer(app, phone.number);
  writer.causes();
  return writer.text();
}

std::string preset(std::string_view name, std::string_view app, AndroidVersion phone) {
  check_app(app);
  std::string names;
  for (const Preset& known : kPresets) {
    names += fmt::format("{}{}", names.empty() ? "" : ", ", known.name);
    if (known.name != lower_case(name)) continue;
    PresetWriter writer(app, phone.number);
    writer.comment(say("Frameowl's {} preset, for Android {} and later.", known.name, phone.number));
    writer.comment(known.purpose);
    (writer.*known.write)();
    return writer.text();
  }
  throw Error(Error::Kind::kUsage,
              say("there is no preset {}{}", shown(name), suggest(name, preset_names()).question()),
              say("Give one of {}.", names));
}

}  // namespace frameowl::config
