#include "app/phones/iphone_service_checks.h"

#include <algorithm>

#include "devices/ios/link/faults.h"
#include "devices/ios/services/apps.h"
#include "devices/ios/services/battery.h"
#include "devices/ios/services/streams.h"
#include "devices/ios/services/taps.h"
#include "devices/ios/trace/trace_taps.h"

namespace frameowl::phones {
namespace {

namespace ios = devices::ios;

constexpr Nanos kSamplePeriod = 100 * kMillisecond;
constexpr Nanos kQuietWait = 1500 * kMillisecond;

bool is_swap(const RawValue& value) {
  const std::uint32_t event = kdebug::record_of(value).event();
  return event == kdebug::kSwapOnGlass || event == kdebug::kSwapProgrammed;
}

// True once the service has pushed a sample; false if it stays quiet for `wait`.
bool pushes_sample(ios::Instruments& instruments, const ios::Service& service, Nanos wait) {
  const Nanos end = steady_now() + wait;
  while (steady_now() < end) {
    const std::optional<RawEvent> event = instruments.next_event(end - steady_now());
    if (!event || event->source != service.source || !event->selector.empty()) continue;
    if (!event->decoded) devices::bad_data(say("a sample that cannot be read"));
    ios::require_tap_running(*event);
    if (event->value.class_name() == "NSError") {
      throw LinkError(ios::kServiceMissing, say("the phone reports: {}",
                                                event->value["NSUserInfo"]["NSLocalizedDescription"].text()));
    }
    // The kernel trace also sends its header and Core Animation's records, which are no frames.
    if (service.source == ios::kKernelTrace.source && std::ranges::none_of(event->value.items(), is_swap))
      continue;
    if (event->value.class_name().empty() && !(event->value.is_list() && event->value.items().empty()))
      return true;
  }
  return false;
}

// For a service that always has something to say.
Message check_sampler(ios::Instruments& instruments, const ios::Service& service, ios::Channel channel) {
  const Nanos timeout = instruments.options().wait_limit.timeout;
  if (!pushes_sample(instruments, service, timeout)) {
    throw LinkError(kTimeout, say("it started, but sent nothing in {:g} s", to_seconds(timeout)));
  }
  channel.close();
  return say("sends samples");
}

// For one that is quiet while nothing happens on the phone.
Message check_watcher(ios::Instruments& instruments, const ios::Service& service, ios::Channel channel) {
  const bool spoke =
      pushes_sample(instruments, service, std::min(kQuietWait, instruments.options().wait_limit.timeout));
  channel.close();
  return spoke ? say("sends data") : say("starts, but has sent nothing yet");
}

Message check_gauge(ios::Instruments& instruments, const ios::Service& service) {
  constexpr int kLaunchd = 1;
  ios::Gauge gauge(instruments, service, kLaunchd);
  gauge.poll();
  gauge.close();
  return say("answers");
}

Message check_device_info(ios::Instruments& instruments, kdebug::Timebase& timebase) {
  ios::DeviceInfo info(instruments);
  timebase = info.clock().timebase;
  const std::size_t processes = info.processes().size();
  info.close();
  return say("{} processes", processes);
}

Message check_battery(ios::Phone& phone) {
  ios::Battery battery(phone);
  const bool on_cable = battery.read().value["ExternalConnected"].is_true();
  battery.close();
  return on_cable ? say("on a cable; measuring power needs Wi-Fi") : say("on battery");
}

Message opens(auto service) {
  service.close();
  return say("opens");
}

}  // namespace

void check_iphone_services(ios::Phone& phone, std::optional<ios::Instruments>& connection, Checklist& list) {
  kdebug::Timebase timebase;
  list.run(say("clock and processes"), [&] { return check_device_info(*connection, timebase); });
  list.run(say("app list"),
           [&] { return say("{} apps and extensions", ios::installed_apps(*connection).size()); });
  list.run(say("process control"), [&] { return opens(ios::ProcessControl(*connection)); });
  list.run(say("app state"), [&] { return opens(ios::start_app_states(*connection)); });
  list.run(say("CPU and memory"), [&] {
    return check_sampler(*connection, ios::kSysmon,
                         ios::start_sysmon(*connection, {.period = kSamplePeriod}));
  });
  list.run(say("graphics"),
           [&] { return check_sampler(*connection, ios::kGraphics, ios::start_graphics(*connection)); });
  list.run(say("display events"), [&] {
    return check_watcher(*connection, ios::kKernelTrace,
                         ios::start_kernel_trace(*connection, {kSamplePeriod}));
  });
  list.run(say("frame signposts"), [&] {
    return check_watcher(*connection, ios::kActivityTrace,
                         ios::start_activity_trace(*connection, timebase, {kSamplePeriod}));
  });
  list.run(say("GPU counters"), [&] {
    return check_watcher(*connection, ios::kGpuCounters, ios::start_gpu_counters(*connection));
  });
  list.run(say("connections"), [&] {
    return check_watcher(*connection, ios::kConnections, ios::start_connections(*connection));
  });
  list.run(say("network"), [&] { return check_gauge(*connection, ios::kNetworkGauge); });
  list.run(say("energy and thermal"), [&] { return check_gauge(*connection, ios::kEnergyGauge); });
  list.run(say("screenshots"), [&] { return say("{} bytes", ios::take_screenshot(*connection).size()); });
  list.run(say("battery"), [&] { return check_battery(phone); });
  list.run(say("app files"), [&] {
    phone.open_service("com.apple.mobile.house_arrest");
    return say("opens");
  });
}

}  // namespace frameowl::phones
