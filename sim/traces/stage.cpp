#include "sim/traces/stage.h"

namespace frameowl::sim {
namespace {

using perfetto::writer::Clock;
using perfetto::writer::Config;
using perfetto::writer::Device;
using perfetto::writer::Task;
using perfetto::writer::TraceWriter;

constexpr Nanos kStart = 5000 * kSecond;
constexpr std::int64_t kAppUid = 10234;
constexpr std::int64_t kSystemUid = 1000;

Device device_for(const SceneOptions& options) {
  if (options.playback) return {options.playback->android_sdk};
  return options.drawing == Drawing::kViewsWithoutTimeline ? Device{30, "4.19.0"} : Device{};
}

Config usual_config(bool has_timeline) {
  Config config;
  config.sources = {
      {"linux.ftrace"}, {"linux.process_stats"}, {"linux.system_info"}, {"android.packages_list"}};
  if (has_timeline) config.sources.push_back({"android.surfaceflinger.frametimeline"});
  config.atrace_categories = {"am",   "wm",    "gfx",  "view",    "input",      "dalvik",
                              "aidl", "sched", "freq", "thermal", "memreclaim", "binder_driver"};
  config.atrace_apps = {std::string(kScenePackage)};
  return config;
}

void describe_recording(Stage& stage) {
  TraceWriter& trace = stage.trace;
  const std::optional<Playback>& playback = stage.options.playback;
  trace.config(playback ? playback->config : usual_config(stage.has_timeline()));
  trace.clock_snapshot(stage.start,
                       {{Clock::kMonotonic, playback ? playback->monotonic_at_start : stage.start / 2}});
  trace.tracing_started(stage.start);
  trace.package({std::string(kScenePackage), kAppUid});
}

AppThreads add_app(TraceWriter& trace, Machine& machine, const SceneOptions& options, Nanos start) {
  // A process is listed once it exists.
  const Nanos listed = options.cold_start ? start + 100 * kMillisecond : start;
  const Task process = options.playback
                           ? trace.process(options.playback->pid, options.playback->process, kAppUid, listed)
                           : trace.process(kScenePid, kScenePackage, kAppUid, listed);
  // A simulated phone's pids follow each other, so its threads keep these ids.
  std::int32_t tid = kScenePid;
  const auto add = [&](std::string_view name, Cluster cluster) {
    return &machine.add_thread(trace.thread(process, ++tid, name, listed), cluster);
  };
  return {.ui = &machine.add_thread(process, Cluster::kBig),
          .render = add(options.drawing == Drawing::kGame ? "GameThread" : "RenderThread", Cluster::kBig),
          .gpu_completion = add("GPU completion", Cluster::kLittle),
          .binder = add("binder:4200_1", Cluster::kLittle),
          .heap_daemon = add("HeapTaskDaemon", Cluster::kBig),
          .jit = add("Jit thread pool", Cluster::kLittle),
          .worker = add("FeedLoader", Cluster::kBig)};
}

SystemThreads add_system(TraceWriter& trace, Machine& machine, Nanos start) {
  const auto process = [&](std::int32_t pid, std::string_view name, std::int64_t uid = kSystemUid) {
    return trace.process(pid, name, uid, start);
  };
  const auto thread = [&](const Task& of, std::int32_t tid, std::string_view name) {
    return trace.thread(of, tid, name, start);
  };
  Task compositor = process(700, "/system/bin/surfaceflinger");
  compositor.name = "surfaceflinger";
  const Task server = process(1300, "system_server");
  SystemThreads out{
      .surfaceflinger = &machine.add_thread(compositor, Cluster::kLittle, Priority::kRealTime),
      .vsync = &machine.add_thread(thread(compositor, 760, "app"), Cluster::kLittle, Priority::kRealTime),
      .server_binder = &machine.add_thread(thread(server, 1350, "binder:1300_4"), Cluster::kBig),
      .activity_manager = &machine.add_thread(thread(server, 1320, "ActivityManager"), Cluster::kBig),
      .zygote = &machine.add_thread(process(600, "zygote64", 0), Cluster::kBig),
      .kswapd = &machine.add_thread(process(90, "kswapd0", 0), Cluster::kLittle),
      .kworker = &machine.add_thread(process(120, "kworker/u16:2", 0), Cluster::kBig, Priority::kUrgent)};
  const Task gallery = process(3100, "com.example.gallery", kAppUid + 1);
  for (std::int32_t core = 0; core < static_cast<std::int32_t>(Machine::kCoresPerCluster); ++core) {
    const Task hog = thread(gallery, 3110 + core, "Transcoder");
    out.hogs.push_back(&machine.add_thread(hog, Cluster::kBig, Priority::kUrgent));
  }
  for (const Task& task : {process(500, "logd"), process(820, "netd"), thread(server, 1330, "android.bg")}) {
    out.background.push_back(&machine.add_thread(task, Cluster::kLittle, Priority::kBackground));
  }
  return out;
}

}  // namespace

Stage::Stage(const SceneOptions& scene_options)
    : options(scene_options),
      start(options.playback ? options.playback->span.start : kStart),
      period(kSecond / options.refresh_hz),
      dice(options.seed),
      trace(options.encoding, device_for(options)),
      machine(trace, start),
      app(add_app(trace, machine, options, start)),
      system(add_system(trace, machine, start)) {
  describe_recording(*this);
}

}  // namespace frameowl::sim
