// long_recording FILE [HOURS]: writes eight hours, or HOURS, of an iPhone's default metrics at 60 FPS, with
// one slow frame and one dip of the FPS every ten minutes. Prints each as "SECOND FRAME_MS FPS".
#include <fmt/core.h>

#include <random>

#include "catalog/metrics.h"
#include "live/deriver.h"
#include "recording/writer.h"

namespace frameowl {
namespace {

constexpr Nanos kFrameTime = kSecond / 60;
constexpr Nanos kSpikePeriod = 601 * kSecond;
constexpr int kInstances = 6;

std::vector<Sample> samples_of(const Plan& plan) {
  std::vector<Sample> samples;
  for (const std::string& id : plan.metrics) {
    const bool several = !metrics::find_metric(id)->instances.empty();
    for (int i = 0; i < (several ? kInstances : 1); ++i)
      samples.push_back({{id, several ? std::to_string(i) : ""}});
  }
  return samples;
}

void write(const std::string& path, Nanos length) {
  RecordingInfo info{.subject = {.platform = "ios", .simulated = true, .app_id = "com.example.owl"},
                     .plan = metrics::make_plan("ios", "com.example.owl", {})};
  recording::Writer writer(path, info, true);
  std::mt19937 random(1);
  std::uniform_real_distribution noise(59.0, 60.0);
  Tick tick{.samples = samples_of(info.plan)};
  Nanos shown = 0;
  for (tick.time = kTickPeriod; tick.time <= length; tick.time += kTickPeriod) {
    const bool spikes = tick.time % kSpikePeriod == 0;
    const Nanos slow = (200 + tick.time / kSpikePeriod % 500) * kMillisecond;
    // As a recorder publishes it: a tick after the second that it tells of.
    const auto fps = static_cast<double>(tick.frames.size());
    for (Sample& sample : tick.samples) {
      sample.value = sample.series.metric == "ios.frame.fps" ? fps : noise(random);
    }
    tick.frames.clear();
    for (Nanos next = spikes ? slow : kFrameTime; shown + next < tick.time; next = kFrameTime) {
      tick.frames.push_back({shown += next, next});
    }
    if (spikes) fmt::print("{} {} {}\n", to_seconds(tick.time), to_ms(slow), tick.frames.size());
    writer.add(tick);
    if (spikes) writer.commit();
  }
  info.duration = length;
  writer.finish(info);
}

}  // namespace
}  // namespace frameowl

int main(int argc, char** argv) try {
  if (argc < 2) throw std::invalid_argument("usage: long_recording FILE [HOURS]");
  frameowl::write(argv[1], (argc > 2 ? std::stoll(argv[2]) : 8) * 3600 * frameowl::kSecond);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
