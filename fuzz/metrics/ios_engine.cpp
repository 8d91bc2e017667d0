#include <cmath>
#include <cstdlib>

#include "live/deriver.h"
#include "recording/event_codec.h"

// The input is raw events as a recording stores them; `metrics_bench capture` writes some.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace frameowl;
  static const Plan plan = metrics::make_plan("ios", "app", {"*"});
  const auto deriver = metrics::make_deriver(plan);
  Nanos tick = kTickPeriod;
  try {
    recording::for_each_event({reinterpret_cast<const char*>(data), size}, [&](const RawEvent& event) {
      deriver->feed(event);
      if (event.arrival < tick) return;
      for (const Sample& sample : deriver->publish(tick).samples) {
        if (sample.value ? !std::isfinite(*sample.value) : sample.value.reason().empty()) std::abort();
      }
      tick += kTickPeriod;
    });
  } catch (const Error&) {
    return 0;
  }
  deriver->close(tick);
  return 0;
}
