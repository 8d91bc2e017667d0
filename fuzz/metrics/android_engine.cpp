#include <cmath>
#include <cstdlib>

#include "base/text.h"
#include "live/deriver.h"
#include "model/live/android_events.h"

namespace {

using namespace frameowl;
namespace events = android_events;

constexpr std::string_view kSources[] = {
    events::kLink,         events::kLatency,      events::kFramestats, events::kKernelFiles,
    events::kThreadFiles,  events::kProcesses,    events::kActivity,   events::kLog,
    events::kMeminfo,      events::kGpuMemory,    events::kBattery,    events::kThermal,
    events::kTraffic,      events::kTimeline,     events::kNoFrames,   events::kFrameHistogram,
    events::kDisplayModes, events::kMainThread,   events::kLaunch,     events::kExits,
    events::kAppLog,       events::kMeminfoAfter, events::kGpuWork};

RawEvent event_of(std::string_view source, Nanos time, const std::string& text) {
  const RawValue dump = RawValue::dictionary({{"name", "com.example.owl"}, {"text", text}});
  return {.source = std::string(source),
          .selector = std::string(text.empty() ? events::kDisconnected : events::kConnected),
          .arrival = time,
          .value = RawValue::dictionary({{"text", text},
                                         {"asked", time},
                                         {"read", time},
                                         {"uid", 10234},
                                         {"layer", "com.example.owl/Main#1"},
                                         {"pids", RawValue::array({1001})},
                                         {"dumps", RawValue::array({dump})}})};
}

void check(const Tick& tick) {
  for (const Sample& sample : tick.samples) {
    if (sample.value ? !std::isfinite(*sample.value) : sample.value.reason().empty()) std::abort();
  }
}

}  // namespace

// The input is what a phone answered, four times a second. Each answer ends in a zero byte, and its first
// letter chooses the source: A is the first.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const Plan plan = metrics::make_plan("android", "com.example.owl", {"*"});
  const auto deriver = metrics::make_deriver(plan);
  deriver->feed(event_of(events::kLink, 0, "up"));
  deriver->feed(event_of(events::kProcesses, 0, "PID UID NAME\n1001 10234 com.example.owl\n"));
  Nanos time = 0;
  for (const std::string_view answer : split({reinterpret_cast<const char*>(data), size}, {"\0", 1})) {
    time += kTickPeriod / 4;
    const std::size_t source = static_cast<unsigned char>(answer[0] - 'A') % std::size(kSources);
    deriver->feed(event_of(kSources[source], time, std::string(answer.substr(1))));
    if (time % kTickPeriod == 0) check(deriver->publish(time));
  }
  check(deriver->close(time - time % kTickPeriod + kTickPeriod));
  return 0;
}
