#include <cmath>

#include "sim/ios/instruments/service.h"

// Three quarters of the app's traffic comes in, in packets of 1024 bytes.
namespace frameowl::sim {
namespace {

constexpr int kInterface = 1;

using Reading = RawValue (*)(Iphone& phone, const Phase& app, Interval since_last);

std::int64_t received(const Usage& usage) { return std::llround(0.75 * usage.network_bytes); }
std::int64_t sent(const Usage& usage) { return std::llround(0.25 * usage.network_bytes); }

RawValue network(Iphone& phone, const Phase& app, Interval since_last) {
  RawValue reading =
      RawValue::dictionary({{"pid", app.pid}, {"time", RawValue::date(phone.unix_seconds(since_last.end))}});
  for (const auto& [suffix, start] : {std::pair{"", app.launched}, {".delta", since_last.start}}) {
    const Usage usage = phone.app().usage({start, since_last.end});
    for (const auto& [prefix, bytes] : {std::pair{"net.rx", received(usage)},
                                        {"net.tx", sent(usage)},
                                        {"net", received(usage) + sent(usage)}}) {
      reading.add(std::string(prefix) + ".bytes" + suffix, bytes);
      reading.add(std::string(prefix) + ".packets" + suffix, bytes / 1024);
    }
  }
  return reading;
}

RawValue energy(Iphone& phone, const Phase& app, Interval since_last) {
  const Interval window{since_last.start, std::max(since_last.end, since_last.start + kMillisecond)};
  const Usage usage = phone.app().usage(window);
  const double seconds = to_seconds(window.length());
  const double cpu = 100 * usage.cpu_seconds / seconds;
  const double gpu = 100 * usage.renderer_seconds / seconds;
  const double networking = usage.network_bytes / 1024 / seconds;
  const double overhead = networking / 2;
  return RawValue::dictionary({{"energy.version", 1},
                               {"energy.cost", cpu + gpu + networking},
                               {"energy.overhead", overhead},
                               {"energy.cpu.cost", cpu},
                               {"energy.gpu.cost", gpu},
                               {"energy.networking.cost", networking},
                               {"energy.networkning.overhead", overhead},  // The spelling is Apple's.
                               {"energy.location.cost", 0},
                               {"energy.display.cost", 0},
                               {"energy.appstate.cost", app.state == AppState::kForeground ? 8 : 4},
                               {"energy.thermalstate.cost", std::llround(app.conditions.thermal)},
                               {"energy.inducedthermalstate.cost", -1}});
}

void offer_gauge(Service& service, Reading read) {
  const auto last_read = std::make_shared<std::map<std::int64_t, Nanos>>();
  service.when("startSamplingForPIDs:", [&service, last_read](const RawValue& arguments) {
    for (const RawValue& pid : arguments.at(0).items())
      (*last_read)[pid.integer().value_or(0)] = service.phone().now();
  });
  service.when("stopSamplingForPIDs:", [last_read](const RawValue& arguments) {
    for (const RawValue& pid : arguments.at(0).items()) last_read->erase(pid.integer().value_or(0));
  });
  service.on("sampleAttributes:forPIDs:", [&service, last_read, read](const RawValue&) {
    const Nanos now = service.phone().now();
    const Phase app = service.app().at(now);
    if (!app.app_alive() || !last_read->contains(app.pid)) return RawValue::dictionary();
    return RawValue::dictionary(
        {{app.pid, read(service.phone(), app, {std::exchange(last_read->at(app.pid), now), now})}});
  });
}

// A BSD sockaddr in 192.0.2.0/24, which is kept for examples.
RawValue address(char host) {
  return RawValue::data(std::string("\x10\x02\x01\xBB\xC0\0\x02", 7) + host + std::string(8, '\0'));
}

// The app has one connection, whose serial number is its pid.
void push_traffic(Service& service, Interval window, int& announced_pid) {
  constexpr int kTcp = 1;
  const Phase app = service.app().at(window.end);
  if (!app.app_alive()) return;
  if (std::exchange(announced_pid, app.pid) != app.pid) {
    service.push(RawValue::array(
        {1, RawValue::array({address(2), address(1), kInterface, app.pid, 131072, 0, app.pid, kTcp})}));
  }
  const Usage total = service.app().usage({app.launched, window.end});
  service.push(RawValue::array(
      {2, RawValue::array({received(total) / 1024, received(total), sent(total) / 1024, sent(total), 0, 0, 0,
                           0.02, 0.03, app.pid, Iphone::ticks(window.end)})}));
}

}  // namespace

void offer_network_gauge(Service& service) { offer_gauge(service, network); }

void offer_energy_gauge(Service& service) { offer_gauge(service, energy); }

void offer_connections(Service& service) {
  service.when("startMonitoring", [&](const RawValue&) {
    service.push(RawValue::array({0, RawValue::array({kInterface, "en0"})}));
    service.every(kSecond,
                  [&service, pid = 0](Interval window) mutable { push_traffic(service, window, pid); });
  });
  service.when("stopMonitoring", [&](const RawValue&) { service.stop(); });
}

}  // namespace frameowl::sim
