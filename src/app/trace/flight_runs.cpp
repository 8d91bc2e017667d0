#include "app/trace/flight_runs.h"

#include "analysis/result/incident_json.h"
#include "app/record/feed.h"
#include "app/trace/one_trace.h"
#include "base/utf8.h"
#include "catalog/language.h"
#include "live/deriver.h"

namespace frameowl::tracing {
namespace {

constexpr Nanos kWatchPeriod = 50 * kMillisecond;
constexpr std::size_t kLongestMarker = 500;

// The app's frames, tick by tick.
class FrameWatch {
 public:
  FrameWatch(const phones::Platform& platform, const FlightPlan& flight)
      : plan_(metrics::make_plan(platform.name(), flight.target.app, {"*.frame.time"})),
        live_{.app_id = plan_.app_id, .metrics = plan_.metrics, .clock = flight.options.clock},
        source_(platform.live_source(flight.target.phone.serial(), live_)) {
    source_->prepare();
    plan_.start = live_.clock();
    deriver_ = metrics::make_deriver(plan_);
    feed_.emplace(*source_, live_.stop);
  }

  Nanos start() const { return plan_.start; }

  void show_new(FlightRecorder& flight) {
    if (live_.stop->cancelled()) return show_last(flight);
    if (live_.clock() < plan_.start + next_tick_) return;
    feed_events();
    flight.watch(deriver_->publish(next_tick_));
    next_tick_ += kTickPeriod;
  }

  // Throws if the source gave up.
  void show_last(FlightRecorder& flight) {
    feed_->end();
    if (feed_->failure()) std::rethrow_exception(feed_->failure());
    feed_events();
    flight.watch(deriver_->close(next_tick_));
  }

 private:
  void feed_events() {
    for (const RawEvent& event : feed_->take().events) deriver_->feed(event);
  }

  Plan plan_;
  devices::LiveOptions live_;
  std::unique_ptr<devices::LiveSource> source_;
  std::unique_ptr<metrics::Deriver> deriver_;
  std::optional<recorder::Feed> feed_;
  Nanos next_tick_ = kTickPeriod;
};

}  // namespace

FlightListener attaching_to(recorder::Recorder& recorder) {
  const auto tell = [&recorder](const Message& text) {
    recorder.mark(Mark::kMarker, valid_utf8(catalog::spelled(text).substr(0, kLongestMarker)));
  };
  const auto save = [&recorder, tell](FlightTrace& trace, std::string bytes, std::function<void()> saved) {
    recorder.attach(
        {.time = trace.found.time, .kind = Attachment::kTrace, .description = describe_attached(trace.found)},
        std::move(bytes), std::move(saved));
    tell(say("Trace {} saved for {}", trace.number, trace.found.trigger.text()));
  };
  const auto drop = [&recorder](const FlightTrace& trace, bool /*number_is_taken*/) {
    recorder.withdraw(describe_attached(trace.found));
  };
  return {save, tell, drop};
}

FlightSummary fly_alone(const phones::Platform& platform, const FlightPlan& plan, const SoloFlight& solo,
                        const FlightListener& listener) {
  const Clock& clock = plan.options.clock;
  Ring ring(plan, listener.tell);
  std::optional<FrameWatch> frames;
  if (plan.options.trigger_on) frames.emplace(platform, plan);
  const Nanos start = frames ? frames->start() : clock();
  FlightRecorder flight(std::move(ring), start, listener);
  while (!solo.stop->cancelled() && !flight.over() && clock() - start < solo.duration.value_or(kMaxTime)) {
    Deadline(kWatchPeriod, {}).sleep();
    if (solo.key_pressed()) flight.trigger(kKeyPress);
    if (frames) frames->show_new(flight);
    if (solo.command == nullptr || clock() - start < kSettlingTime) continue;
    solo.command->start();
    if (solo.command->ended()) break;
  }
  if (frames) frames->show_last(flight);
  return flight.finish();
}

}  // namespace frameowl::tracing
