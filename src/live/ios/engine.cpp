#include "live/ios/engine.h"

#include <utility>

#include "live/ios/app_marks.h"
#include "live/ios/display.h"
#include "live/ios/gpu_counters.h"
#include "live/ios/graphics.h"
#include "live/ios/signpost_frames.h"
#include "live/ios/small_sources.h"
#include "live/ios/sources.h"
#include "live/ios/sysmon.h"

namespace frameowl::metrics::ios {
namespace {

namespace events = ios_events;
using events::AppState;

constexpr std::string_view kThermal = "ios.device.thermal.cost";
// How long the cause of an exit may follow the news of it.
constexpr Nanos kCauseDelay = kSecond;

std::string_view reason_for(std::string_view fault) {
  if (fault == "service-missing") return reason::kUnsupported;
  return fault == reason::kTraceBusy ? reason::kTraceBusy : reason::kRefused;
}

AppState to_state(const RawValue& number) {
  for (const AppState state : {AppState::kSuspended, AppState::kBackground, AppState::kForeground}) {
    if (number.integer() == static_cast<int>(state)) return state;
  }
  return AppState::kNotRunning;
}

// Follows the link and the app, and hands each other event to the part that reads its service.
class Engine : public Deriver {
 public:
  explicit Engine(const Plan& plan) : context_(plan), display_(context_, plan) {
    projector().produce("ios.app.state", [this](const Projector::Moment& moment, Sample& sample) {
      const bool known = moment.blocked.empty() || moment.blocked == reason::kNotRunning;
      sample.value =
          known ? Measured(static_cast<int>(*context_.target.state)) : Measured::missing(moment.blocked);
    });
  }

  void feed(const RawEvent& event) override {
    const std::string_view source = event.source;
    if (source == events::kHost) return feed_host(event);
    if (graphics_.concerns(event)) {
      if (const Measured fps = graphics_.feed(event)) display_.compare_with(event, *fps);
      return;
    }
    if (source == events::kDisplay) return display_.feed(event);
    if (source == events::kActivity) return signposts_.feed(event);
    if (source == events::kGpuCounters) return counters_.feed(event);
    if (!event.decoded) return clear(source, reason::kUndecoded);
    if (event.value.class_name() == "NSError") return clear(source, reason::kRefused);
    if (source == events::kSysmon) return feed_sysmon(event);
    if (source == events::kEnergy) return small_.feed_energy(event);
    if (source == events::kNetwork) return small_.feed_network(event);
    if (source == events::kConnections) return small_.feed_connections(event);
    if (source == events::kBattery) return small_.feed_battery(event);
    if (source == events::kAppState) return marks_.feed_notification(event);
    if (source == events::kProcessControl) return marks_.feed_process_control(event);
    if (source == events::kDeviceInfo && event.selector == "machTimeInfo") read_clock(event);
  }

  Tick publish(Nanos time) override {
    marks_.settle(time - kCauseDelay);
    Tick tick = projector().publish(time);
    graphics_.published(time);
    return tick;
  }

  Nanos frames_known_until() override { return projector().frames().known_until(); }

  Tick close(Nanos time) override {
    marks_.finish();
    display_.finish();
    projector().frames().complete_until(time);
    return projector().close(time, kGpuCounterMetric);
  }

 private:
  Projector& projector() { return context_.projector; }

  // A time on the host's clock that an event tells of, which cannot be after the event.
  Nanos earlier_time(const RawEvent& event, std::string_view key) const {
    const Nanos time = event.value[key].integer().value_or(event.arrival);
    return context_.since_start(std::min(time, event.arrival));
  }

  void feed_sysmon(const RawEvent& event) {
    sysmon_.feed(event);
    if (const auto use = std::exchange(context_.app_cpu, std::nullopt))
      display_.add_cpu_use(use->first, use->second);
  }

  void read_clock(const RawEvent& event) {
    const Interval asked{earlier_time(event, "sent"), context_.time_of(event)};
    if (const std::optional<Nanos> now = context_.clock.read(event.value["reply"], asked))
      display_.phone_answered(*now);
  }

  void clear(std::string_view source, std::string_view why) {
    for (const Metric& metric : registry()) {
      if (metric.live && metric.platform() == "ios" && source_of(metric) == source)
        projector().clear(metric.id, why);
    }
  }

  void feed_host(const RawEvent& event) {
    const Nanos time = std::max<Nanos>(context_.time_of(event), 0);
    const std::string& source = event.value["source"].text();
    if (event.selector == events::kConnected) return connect(event.value, time);
    if (event.selector == events::kDisconnected) return disconnect(event.value, time);
    if (event.selector == events::kTarget) return move_target(event);
    if (event.selector == events::kStarted && source == events::kDisplay) return display_.started(time);
    if (event.selector == events::kStarted && source == events::kActivity) return signposts_.started(time);
    if (event.selector == events::kKillReport) return marks_.feed_report(event.value);
    if (event.selector == events::kEnding) return display_.ending(time);
    if (event.selector == events::kDrained) return display_.drained();
    if (event.selector != events::kFailed) return;
    const std::string_view why = reason_for(event.value["fault"].text());
    clear(source, why);
    if (source == events::kDisplay) display_.stopped(time, why);
    if (source == events::kGraphics) graphics_.unbind(why);
    if (source == events::kActivity) signposts_.stopped(why);
  }

  void connect(const RawValue& link, Nanos time) {
    context_.clock = {};
    context_.reconnects = link["reconnects"].integer().value_or(0);
    context_.on_usb = link["connection"].text() == "usb";
    context_.page_size = link["page_size"].number().value_or(0);
    context_.cores = link["cores"].number().value_or(0);
    marks_.expect_reports(link["reads_reports"].is_true());
    signposts_.stopped(reason::kWarmup);
    projector().set_connected(true);
    graphics_.unbind(reason::kWarmup);
    if (context_.reconnects == 0) return;
    projector().mark(time, "reconnected",
                     context_.on_usb ? say("Connected again, by cable").english()
                                     : say("Connected again, over Wi-Fi").english());
  }

  void disconnect(const RawValue& link, Nanos time) {
    projector().set_connected(false);
    graphics_.unbind(reason::kDisconnected);
    display_.stopped(time, reason::kDisconnected);
    projector().mark(time, "disconnected", say("Lost the phone: {}", link["cause"].text()).english());
  }

  void move_target(const RawEvent& event) {
    const RawValue& value = event.value;
    const Target before = std::exchange(
        context_.target, {value["pid"].integer().value_or(0), value["generation"].integer().value_or(0),
                          value["epoch"].integer().value_or(0), to_state(value["state"])});
    const Target& now = context_.target;
    // Where the moment is not known, the doubtful stretch is left out of the app's frames.
    const std::optional<Nanos> told = context_.clock.device_time(value["ticks"]);
    const Nanos arrival = context_.time_of(event);
    const Nanos latest =
        std::max<Nanos>(0, told ? std::min(arrival, context_.clock.to_recording(*told)) : arrival);
    const Nanos earliest = told ? latest : earlier_time(event, "since");
    if (now.in_front() && before.in_front() && now.generation != before.generation) {
      projector().frames().lose({std::min(earliest, latest - 1), latest}, reason::kNotRunning);
    }
    display_.target_moved(now.in_front() ? latest : earliest);
    if (now.epoch != before.epoch || now.generation != before.generation ||
        now.in_front() != before.in_front()) {
      graphics_.target_moved();
      signposts_.target_moved(latest);
    }
    projector().set_app(now.in_front()  ? AppPlace::kForeground
                        : now.running() ? AppPlace::kBackground
                                        : AppPlace::kNotRunning,
                        now.generation);
    // It is the phone's, but comes with the app's energy gauge.
    if (!now.running()) projector().clear(kThermal, reason::kNotRunning);
    if (now.running() && !before.running()) projector().clear(kThermal, reason::kWarmup);
    marks_.target_changed(before, latest);
  }

  Context context_;
  Graphics graphics_{context_};
  Display display_;
  SignpostFrames signposts_{context_};
  Sysmon sysmon_{context_};
  SmallSources small_{context_};
  GpuCounters counters_{context_};
  AppMarks marks_{context_};
};

}  // namespace

std::unique_ptr<Deriver> make_engine(const Plan& plan) { return std::make_unique<Engine>(plan); }

}  // namespace frameowl::metrics::ios
