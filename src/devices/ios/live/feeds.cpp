#include "devices/ios/live/feeds.h"

#include <algorithm>
#include <utility>

#include "devices/ios/link/faults.h"
#include "devices/ios/services/battery.h"
#include "devices/ios/services/streams.h"
#include "devices/ios/services/taps.h"
#include "devices/ios/trace/trace_taps.h"

namespace frameowl::devices::ios {
namespace {

FeedHooks watch_tap() {
  return {.inspect = [](const RawEvent& event) {
    require_tap_running(event);
    return true;
  }};
}

FeedHooks app_states(const FeedParts& parts) {
  start_app_states(parts.instruments);
  return {};
}

FeedHooks exits(const FeedParts& parts) {
  ProcessControl control(parts.instruments);
  const auto observe = [control, &app = *parts.run.follower, observed = std::int64_t{0}]() mutable {
    if (app.running() && std::exchange(observed, app.generation()) != app.generation())
      control.observe(app.pid());
  };
  FeedHooks hooks{.target_changed = observe};
  hooks.target_changed();
  return hooks;
}

FeedHooks sysmon(const FeedParts& parts) {
  const ios_events::Needs& needs = parts.run.setup.needs;
  SysmonOptions options{needs.process_attributes};
  // It changes whenever a process runs, so a new process is not left out as unchanged.
  if (!needs.process_attributes.empty()) options.process_attributes.emplace_back("cpuUsage");
  // An empty list would ask for everything.
  options.process_attributes.emplace_back("pid");
  start_sysmon(parts.instruments, options);
  return watch_tap();
}

// An earlier channel of a tap that was started anew can still have events in the queue.
FeedHooks watch_trace(const Channel& channel) {
  return {.inspect = [code = channel.code()](const RawEvent& event) {
    if (event.channel != code) return false;
    require_tap_running(event);
    return true;
  }};
}

TraceTapOptions tap_options(const LiveContext& run) {
  const bool has_causes = run.causes && !run.causes->refusal();
  return {kDisplayPeriod, [&app = *run.follower] { return app.pid(); }, has_causes ? run.causes : nullptr};
}

bool refuses_causes(const LinkError& error) { return error.is(kTraceRefused) || error.is(kRefused); }

FeedHooks trace_causes(const FeedParts& parts, const TraceTapOptions& options) {
  const PhoneFacts& phone = parts.phone.facts();
  const AppFollower& app = *parts.run.follower;
  options.causes->begin({.app_id = app.app().bundle_id,
                         .pid = app.pid(),
                         .phone = phone.model + ", iOS " + phone.os,
                         .simulated = phone.simulated,
                         .sample_period = kStackSamplePeriod});
  FeedHooks hooks = watch_trace(start_kernel_trace(parts.instruments, options));
  hooks.target_changed = [causes = options.causes, &app] {
    causes->feed([&](TraceWindow& window, Nanos now) { window.place_app(app.in_front(), now); });
  };
  hooks.target_changed();
  hooks.stopped = [causes = options.causes] { causes->end(); };
  // The feed then fails, and is started again without them.
  hooks.inspect = [inspect = hooks.inspect, causes = options.causes](const RawEvent& event) {
    try {
      return inspect(event);
    } catch (const LinkError& error) {
      if (refuses_causes(error)) causes->refuse(error.cause());
      throw;
    }
  };
  return hooks;
}

FeedHooks display(const FeedParts& parts) {
  TraceTapOptions options = tap_options(parts.run);
  if (options.causes) {
    try {
      return trace_causes(parts, options);
    } catch (const LinkError& error) {
      if (!refuses_causes(error)) throw;
      std::exchange(options.causes, nullptr)->refuse(error.cause());
      parts.instruments.close(kKernelTrace);
    }
  }
  FeedHooks hooks = watch_trace(start_kernel_trace(parts.instruments, options));
  if (const std::optional<Message> why = parts.run.causes ? parts.run.causes->refusal() : std::nullopt)
    hooks.warning = say("Causes will be missing: {}. The recording goes on without them.", *why).english();
  return hooks;
}

FeedHooks activity(const FeedParts& parts) {
  FeedHooks hooks =
      watch_trace(start_activity_trace(parts.instruments, parts.run.timebase, tap_options(parts.run)));
  // Its stream can be read only from its start, and its bytes may hold anything that the app logs.
  hooks.inspect = [inspect = hooks.inspect](const RawEvent& event) {
    if (!event.decoded) bad_data(say("a damaged activity trace"));
    return inspect(event);
  };
  return hooks;
}

FeedHooks gpu_counters(const FeedParts& parts) {
  start_gpu_counters(parts.instruments);
  return {};
}

FeedHooks connections(const FeedParts& parts) {
  start_connections(parts.instruments);
  return {};
}

template <const Service& service>
FeedHooks gauge(const FeedParts& parts) {
  return {.poll = [gauge = Gauge(parts.instruments, service, parts.run.follower->pid())]() mutable {
    gauge.request();
  }};
}

FeedHooks battery(const FeedParts& parts) {
  const auto service = std::make_shared<Battery>(parts.phone);
  service->read();  // Throws now, while a warning can still be given, if the phone has nothing to tell.
  return {.poll = [service, deliver = parts.deliver] { deliver(service->read()); }};
}

// A gauge that is published each second needs a source of twice that rate.
FeedHooks graphics(const FeedParts& parts) {
  const LiveContext& run = parts.run;
  const Nanos period = run.setup.needs.gauge_formula.empty() ? kTickPeriod : kTickPeriod / 2;
  Channel channel = start_graphics(parts.instruments, period, run.binding());
  return {.target_changed = [channel, &run]() mutable {
    channel.announce(std::string(ios_events::kBinding), run.binding());
  }};
}

// The answer is not waited for, so other events go on while the phone takes and sends the image.
FeedHooks screenshots(const FeedParts& parts) {
  const LiveContext& run = parts.run;
  const auto asked = std::make_shared<Nanos>();
  return {.poll =
              [channel = Channel(parts.instruments, kScreenshot), asked, &run]() mutable {
                if (run.follower->in_front() && channel.request("takeScreenshot")) *asked = run.now();
              },
          .inspect =
              [asked, &run](const RawEvent& event) {
                const std::string& image = event.value.bytes();
                if (event.decoded && !image.empty() && run.sink.screenshot)
                  run.sink.screenshot(*asked, image);
                return false;
              }};
}

}  // namespace

std::vector<FeedKind> feeds_for(const LiveSetup& setup) {
  std::vector<FeedKind> feeds = {
      {kAppState, say("Memory kills and the exact times of the app's moves"), app_states},
      {kProcessControl, say("The causes of the app's exits"), exits},
  };
  const FeedKind measuring[] = {
      {kBattery, say("Battery metrics"), battery, false, kTickPeriod},
      {kEnergyGauge, say("Energy scores and the thermal state"), gauge<kEnergyGauge>, true, kTickPeriod},
      {kNetworkGauge, say("The app's network traffic"), gauge<kNetworkGauge>, true, kTickPeriod},
      {kConnections, say("Round-trip times"), connections, true},
      // Stacks are sampled by pid.
      {kKernelTrace, say("Frame metrics"), display, setup.live.causes},
      {kActivityTrace, say("Signposts and the app's log"), activity, setup.live.causes},
      {kSysmon, say("CPU, memory and disk metrics"), sysmon},
      {kGpuCounters, say("GPU counters"), gpu_counters},
      {kGraphics, say("GPU gauges, GPU memory and Core Animation FPS"), graphics},
  };
  if (setup.live.screenshot_period > 0) {
    feeds.push_back({kScreenshot, say("Screenshots"), screenshots, false, setup.live.screenshot_period});
  }
  for (const FeedKind& kind : measuring) {
    const bool is_traced =
        kind.service.source == kKernelTrace.source || kind.service.source == kActivityTrace.source;
    if (std::ranges::count(setup.needs.sources, kind.service.source) > 0 || (is_traced && setup.live.causes))
      feeds.push_back(kind);
  }
  return feeds;
}

}  // namespace frameowl::devices::ios
