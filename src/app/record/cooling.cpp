#include "app/record/cooling.h"

#include "app/record/feed.h"
#include "live/deriver.h"

namespace frameowl::recorder {
namespace {

constexpr Nanos kLongestWait = 1800 * kSecond;
constexpr Nanos kLongestSilence = 30 * kSecond;

}  // namespace

void wait_until_cool(const phones::Platform& platform, const std::string& phone_id, devices::LiveOptions live,
                     double celsius, const std::function<void(double)>& waiting) {
  Plan plan = metrics::make_plan(platform.name(), live.app_id, {"*.device.battery.temperature"});
  live.metrics = plan.metrics;
  const auto source = platform.live_source(phone_id, live);
  source->prepare();
  plan.start = live.clock();
  const auto deriver = metrics::make_deriver(plan);
  Feed feed(*source, live.stop);
  Nanos last_heard = 0;
  for (Nanos time = kTickPeriod; !live.stop->cancelled(); time += kTickPeriod) {
    feed.wait(plan.start + time - live.clock());
    for (const RawEvent& event : feed.take().events) deriver->feed(event);
    const Tick tick = deriver->publish(time);
    const Measured now = tick.samples.empty() ? Measured() : tick.samples[0].value;
    if (now && *now <= celsius) return;
    if (now && time > kLongestWait) {
      throw Error(Error::Kind::kDevice, say("the phone is still at {:.1f} °C after half an hour", *now),
                  say("Cool it with a fan, or raise --cool-to."));
    }
    if (now) {
      last_heard = time;
      waiting(*now);
    } else if (time - last_heard > kLongestSilence) {
      throw Error(Error::Kind::kDevice, say("the phone gives no battery temperature ({})", now.reason()),
                  say("Run without --cool-to."));
    }
  }
  feed.end();
  if (feed.failure()) std::rethrow_exception(feed.failure());
}

}  // namespace frameowl::recorder
