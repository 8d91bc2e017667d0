#include <cmath>

#include "sim/ios/instruments/service.h"

namespace frameowl::sim {
namespace {

constexpr Nanos kTenth = 100 * kMillisecond;
constexpr std::int64_t kMaxReportedFps = 60;

RawValue sample(const AppModel& app, Interval window, Nanos elapsed, bool first) {
  const Usage usage = app.usage(window);
  const double seconds = to_seconds(window.length());
  const std::int64_t renderer = std::llround(100 * usage.renderer_seconds / seconds);
  const std::int64_t tiler = std::llround(100 * usage.tiler_seconds / seconds);
  const std::int64_t fps = static_cast<std::int64_t>(app.frames(window).size()) * kSecond / window.length();
  const std::int64_t in_use = (20 << 20) + std::llround(app.memory_bytes(window.end) / 4);
  return RawValue::dictionary({{"Device Utilization %", std::max(renderer, tiler)},
                               {"Renderer Utilization %", renderer},
                               {"Alloc system memory", in_use + (24 << 20)},
                               {"recoveryCount", 0},
                               {"Allocated PB Size", 4063232},
                               {"Tiler Utilization %", tiler},
                               {"SplitSceneCount", 0},
                               {"XRVideoCardRunTimeStamp", elapsed / kMicrosecond},
                               {"In use system memory", in_use},
                               {"TiledSceneBytes", 196608},
                               {"IOGLBundleName", "Built-In"},
                               {"CoreAnimationFramesPerSecond", first ? 0 : std::min(fps, kMaxReportedFps)}});
}

void play_script(Service& service, const std::vector<ScriptedMessage>& script) {
  const Nanos start = service.phone().now();
  service.every(0, [&service, &script, start, next = std::size_t{0}](Interval window) mutable {
    for (; next < script.size() && start + script[next].at <= window.end; ++next)
      service.push(script[next].message, true);
  });
}

// As on a real phone, the first sample comes at once, and its FPS of 0 is no measurement.
void sample_model(Service& service, Nanos period) {
  const Nanos start = service.phone().now();
  service.every(period, [&service, start](Interval window) {
    service.push(sample(service.app(), window, window.end - start, false), true);
  });
  service.push(sample(service.app(), {start, start + kMillisecond}, kMillisecond, true), true);
}

}  // namespace

void offer_graphics(Service& service) {
  const auto period = std::make_shared<Nanos>(kSecond);
  service.when("setSamplingRate:", [period](const RawValue& arguments) {
    const double tenths = arguments.at(0).number().value_or(0);
    *period = tenths >= 1 ? static_cast<Nanos>(std::min(tenths, 36000.0)) * kTenth : 0;
  });
  service.when("startSamplingAtTimeInterval:", [&service, period](const RawValue&) {
    const std::optional<std::vector<ScriptedMessage>>& script = service.phone().settings().graphics;
    script ? play_script(service, *script) : sample_model(service, *period);
  });
  service.when("stopSampling", [&](const RawValue&) { service.stop(); });
}

}  // namespace frameowl::sim
