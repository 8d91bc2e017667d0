#include <cmath>

#include "devices/wire/bytes.h"
#include "sim/ios/instruments/service.h"

// The counters and formulas here are made up, in the layout of a real schema.
namespace frameowl::sim {
namespace {

constexpr std::int64_t kAccelerator = 0x100000250;
constexpr int kProfile = 3;
constexpr int kGpuCores = 4;
constexpr Nanos kRowPeriod = 10 * kMillisecond;
constexpr double kCyclesPerSecond = 1e9;
constexpr const char* kDomain = "com.apple.DTGPUService";

constexpr const char* kFormulas =
    "var num_cores = 1;\n"
    "function VertexOccupancy() { return _vertex_cycles_norm / num_cores; }\n"
    "function FragmentOccupancy() { return _fragment_cycles_norm; }\n"
    "function ReadBandwidth() { return _bytes_read / MTLStat_nSec; }\n";

struct Session {
  bool described = false;
  bool configured = false;
  Nanos started = 0;
  std::optional<Interval> tail;
};

RawValue gpu_info() {
  const RawValue display = RawValue::dictionary(
      {{"display-id", 1}, {"built-in", true}, {"pixel-width", 828}, {"pixel-height", 1792}});
  return RawValue::array(
      {RawValue::dictionary({{"accelerator-id", kAccelerator},
                             {"device-name", "A13"},
                             {"family-name", "A13"},
                             {"vendor-name", "Apple"},
                             {"min-collection-interval", 50000},
                             {"supported-counter-profiles", RawValue::array({0, kProfile})},
                             {"displays", RawValue::array({display})}})});
}

RawValue schema(Nanos now) {
  const auto derived = [](const char* name, int maximum, const char* function, int multiplier) {
    return RawValue::array({name, maximum, "Simulated", function, multiplier, "Simulated"});
  };
  RawValue raw = RawValue::array();
  for (const char* name : {"_rows", "_gpu_cycles", "_vertex_cycles", "_fragment_cycles", "_bytes_read"}) {
    raw.push(RawValue::array({name, false}));
  }
  const RawValue counters = RawValue::array({derived("Vertex Occupancy", 100, "VertexOccupancy", 100),
                                             derived("Fragment Occupancy", 100, "FragmentOccupancy", 100),
                                             derived("GPU Read Bandwidth", 0, "ReadBandwidth", 1)});
  const RawValue parameters = RawValue::dictionary({{"num_cores", kGpuCores}});
  return RawValue::array({0, Iphone::ticks(now), kAccelerator, kProfile,
                          RawValue::dictionary({{0, counters}, {1, raw}, {2, kFormulas}, {3, parameters}}),
                          1});
}

RawValue rows(const AppModel& app, Interval window) {
  std::string data;
  int count = 0;
  for (Nanos time = window.start; time < window.end; time += kRowPeriod, ++count) {
    const Usage total = app.usage({0, time});
    devices::append_le(data, Iphone::ticks(time), 8);
    devices::append_le(data, time / kRowPeriod, 8);
    for (const double seconds : {to_seconds(time), kGpuCores * total.tiler_seconds, total.renderer_seconds,
                                 8 * total.renderer_seconds}) {
      devices::append_le(data, std::llround(seconds * kCyclesPerSecond), 8);
    }
  }
  return RawValue::array({1, Iphone::ticks(window.start), kAccelerator, count, RawValue::data(data), 0, 0});
}

}  // namespace

void offer_gpu_counters(Service& service) {
  const auto session = std::make_shared<Session>();
  service.on("requestDeviceGPUInfo", [session](const RawValue&) {
    session->described = true;
    return gpu_info();
  });
  service.when("configureCounters:counterProfile:interval:windowLimit:tracingPID:",
               [&service, session](const RawValue& arguments) {
                 session->configured = session->described && arguments.at(1).integer() == kProfile;
                 if (!session->configured)
                   service.push(Service::error("The counter profile is not supported", 1, kDomain));
               });
  service.when("startCollectingCounters", [&service, session](const RawValue&) {
    if (!session->configured)
      return service.push(Service::error("The counters are not configured", 2, kDomain));
    service.every(kSecond, [&service](Interval window) { service.push(rows(service.app(), window)); });
    session->started = service.unsampled().start;
    service.push(schema(session->started));
  });
  service.on("stopCollectingCounters", [&service, session](const RawValue&) {
    service.catch_up();
    service.stop();
    const Interval left = service.unsampled();
    if (std::exchange(session->configured, false))
      session->tail = left.clipped_to({left.start, left.start + kSecond});
    return RawValue(Iphone::ticks(session->started));
  });
  service.on("flushRemainingData", [&service, session](const RawValue&) {
    const std::optional<Interval> tail = std::exchange(session->tail, std::nullopt);
    return tail ? RawValue::array({rows(service.app(), *tail)}) : RawValue::array();
  });
}

}  // namespace frameowl::sim
