#include "app/phones/android_measure_step.h"

#include <fmt/core.h>

#include <algorithm>
#include <future>
#include <set>

#include "app/record/feed.h"
#include "base/interval_set.h"
#include "devices/android/adb/quote.h"
#include "import/dumpsys/app_reports.h"
#include "import/dumpsys/gfxinfo.h"
#include "import/dumpsys/kernel_files.h"
#include "import/dumpsys/layers.h"
#include "live/deriver.h"

namespace frameowl::phones {
namespace {

using devices::android::Shell;

// Starting and stopping cost much, but only once, so they are left out.
constexpr Nanos kStepMargin = kSecond;

struct RendererTotals {
  // On the host's clock.
  Nanos time = 0;
  std::optional<double> gfxinfo;
  std::optional<double> graphicsstats;
};

RendererTotals read_renderer_totals(Shell& shell, const std::string& app) {
  RendererTotals totals;
  const Nanos asked = steady_now();
  const std::vector<devices::android::Output> answers =
      shell.run_batch({devices::android::command_line({"dumpsys", "gfxinfo", app}),
                       "dumpsys graphicsstats | grep -E '^(Package|HISTOGRAM): '"});
  totals.time = (asked + steady_now()) / 2;
  for (const dumpsys::DumpedApp& process : dumpsys::parse_gfxinfo(answers[0].out).apps) {
    if (!process.totals.values.empty()) totals.gfxinfo = totals.gfxinfo.value_or(0) + process.totals.frames();
  }
  for (const auto& [ms, count] : dumpsys::parse_frame_histogram(answers[1].out, app))
    totals.graphicsstats = totals.graphicsstats.value_or(0) + static_cast<double>(count);
  return totals;
}

Measured growth(std::optional<double> before, std::optional<double> after) {
  if (!before || !after) return {};
  return *after < *before ? Measured::missing("reset") : Measured(*after - *before);
}

// In seconds.
struct CpuTotals {
  std::optional<double> uptime;
  std::optional<double> phone;
  std::optional<double> app;
};

CpuTotals read_cpu_totals(Shell& shell, const std::vector<dumpsys::AppProcess>& processes) {
  std::string command = "grep -a . /proc/uptime /proc/stat";
  for (const dumpsys::AppProcess& process : processes) command += fmt::format(" /proc/{}/stat", process.pid);
  const dumpsys::Files files = dumpsys::split_files(shell.run(command).out);
  const auto seconds = [](std::int64_t jiffies) {
    return static_cast<double>(jiffies) * to_seconds(dumpsys::kJiffy);
  };
  CpuTotals totals{.app = 0};
  if (const auto uptime = dumpsys::parse_uptime(dumpsys::content_of(files, "/proc/uptime")))
    totals.uptime = to_seconds(*uptime);
  for (const auto& [core, times] : dumpsys::parse_core_times(dumpsys::content_of(files, "/proc/stat")))
    totals.phone = totals.phone.value_or(0) + seconds(times.busy);
  for (const dumpsys::AppProcess& process : processes) {
    const auto stat =
        dumpsys::parse_task_stat(dumpsys::content_of(files, fmt::format("/proc/{}/stat", process.pid)));
    totals.app = stat && totals.app
                     ? std::optional(*totals.app + seconds(stat->user_time + stat->system_time))
                     : std::nullopt;
  }
  return totals;
}

void add_cpu_use(const CpuTotals& before, const CpuTotals& after, MeasuredStep& step) {
  const Measured seconds = growth(before.uptime, after.uptime);
  const Measured phone = growth(before.phone, after.phone);
  const Measured app = growth(before.app, after.app);
  if (!seconds || *seconds == 0 || !app) return;
  step.cpu_of_app = 100 * *app / *seconds;
  if (phone) step.cpu_outside_app = 100 * (*phone - *app) / *seconds;
}

// The moments at which a streamed trace says that the app's layers were shown, on the host's clock.
struct TracedFrames {
  IntervalSet seen;
  std::map<std::string, std::set<Nanos>> by_layer;

  void add(const Stretch& stretch, const std::string& app) {
    const Run& run = stretch.run;
    std::map<std::int64_t, Nanos> shown;
    for (const DisplayFrame& frame : run.display_frames) shown[frame.token] = frame.actual.end;
    // Stretches overlap, and the offset between the clocks is measured again for each.
    offset_ = offset_.value_or(stretch.offset);
    for (const SurfaceFrame& frame : run.surface_frames) {
      const auto display = shown.find(frame.display_token);
      const std::string layer(run.strings[frame.layer]);
      if (display == shown.end() || frame.present == PresentType::kDropped) continue;
      if (!dumpsys::layers_of_app({layer}, app).empty()) by_layer[layer].insert(display->second + *offset_);
    }
    seen.add({stretch.whole.start + *offset_, stretch.whole.end + *offset_});
  }

  // Of the layer that drew most. A SurfaceView's frames need not be in FrameTimeline.
  Measured count_in(Interval window) const {
    std::ptrdiff_t most = 0;
    for (const auto& [layer, times] : by_layer)
      most = std::max(most, std::distance(times.lower_bound(window.start), times.lower_bound(window.end)));
    const auto covers = [&](Interval part) { return part.start <= window.start && part.end >= window.end; };
    if (most == 0) return Measured::missing("no-frame-timeline");
    return std::ranges::any_of(seen.parts(), covers) ? Measured(static_cast<double>(most))
                                                     : Measured::missing("events-lost");
  }

 private:
  std::optional<Nanos> offset_;
};

// A recording as `record` makes it, without its file.
class UnsavedRecording {
 public:
  UnsavedRecording(const AndroidPhones& platform, const std::string& id, const std::string& app, bool causes)
      : plan_(metrics::make_plan("android", app, {})),
        options_{.app_id = app, .metrics = plan_.metrics, .causes = causes},
        source_(platform.live_source(id, options_)) {
    source_->prepare();
    if (causes) trace_ = platform.trace_source(id, options_, *source_);
    plan_.start = steady_now();
    feed_.emplace(*source_, options_.stop);
    if (!trace_) return;
    tracing_ = std::async(std::launch::async, [this] {
      TracedFrames frames;
      for (Nanos keep_from = 0; const std::optional<Stretch> stretch = trace_->next(keep_from);) {
        frames.add(*stretch, plan_.app_id);
        keep_from = stretch->whole.end - 2 * kSecond;
      }
      return frames;
    });
  }
  ~UnsavedRecording() {
    if (trace_) trace_->finish();
  }

  void finish(Interval window, MeasuredStep& step) {
    if (trace_) trace_->finish();
    feed_->end();
    if (trace_) step.by_trace = tracing_.get().count_in(window);
    if (feed_->failure()) std::rethrow_exception(feed_->failure());
    count_presents({window.start - plan_.start, window.end - plan_.start}, step);
  }

 private:
  void count_presents(Interval window, MeasuredStep& step) {
    const std::unique_ptr<metrics::Deriver> deriver = metrics::make_deriver(plan_);
    std::vector<Tick> ticks;
    Nanos next = kTickPeriod;
    for (const RawEvent& event : feed_->take().events) {
      for (; next < event.arrival - plan_.start; next += kTickPeriod) ticks.push_back(deriver->publish(next));
      deriver->feed(event);
    }
    ticks.push_back(deriver->close(next));
    double count = 0;
    std::string_view why;
    for (const Tick& tick : ticks) {
      count += static_cast<double>(std::ranges::count_if(
          tick.frames, [&](const Present& frame) { return window.contains(frame.time); }));
      for (const Mark& mark : tick.marks) {
        if (mark.kind == "layer" && dumpsys::is_surface_view(mark.text))
          step.by_gfxinfo = step.by_graphicsstats = {};
      }
      for (const Sample& sample : tick.samples) {
        const bool is_due = window.overlaps({tick.time - 2 * kTickPeriod, tick.time - kTickPeriod});
        if (is_due && sample.series.metric == "android.frame.fps" && !sample.value &&
            sample.value.reason() != "stale")
          why = sample.value.reason();
      }
    }
    step.by_presents = why.empty() ? Measured(count) : Measured::missing(why);
  }

  Plan plan_;
  devices::LiveOptions options_;
  std::unique_ptr<devices::LiveSource> source_;
  std::unique_ptr<devices::TraceSource> trace_;
  std::optional<recorder::Feed> feed_;
  std::future<TracedFrames> tracing_;
};

}  // namespace

MeasuredStep measure_step(const AndroidPhones& platform, const std::string& id, const dumpsys::Package& app,
                          MeasuredLoad load, Nanos length, const Cancellation& stop) {
  const auto wait = [&](Nanos time) {
    stop.wait(time);
    if (stop.cancelled()) throw LinkError(kCancelled, say("the measurement was interrupted"));
  };
  Shell shell(platform.phone(id));
  const auto processes = dumpsys::parse_app_processes(shell.run("ps -A -o PID,UID,NAME").out, app);
  std::optional<UnsavedRecording> recording;
  if (load != MeasuredLoad::kNothing) {
    recording.emplace(platform, id, app.name, load == MeasuredLoad::kCauses);
    wait(kStepMargin);
  }
  const RendererTotals first = read_renderer_totals(shell, app.name);
  const CpuTotals before = read_cpu_totals(shell, processes);
  wait(length);
  MeasuredStep step;
  add_cpu_use(before, read_cpu_totals(shell, processes), step);
  const RendererTotals last = read_renderer_totals(shell, app.name);
  step.seconds = to_seconds(last.time - first.time);
  step.by_gfxinfo = growth(first.gfxinfo, last.gfxinfo);
  step.by_graphicsstats = growth(first.graphicsstats, last.graphicsstats);
  if (recording) {
    wait(kStepMargin);
    recording->finish({first.time, last.time}, step);
  }
  return step;
}

}  // namespace frameowl::phones
