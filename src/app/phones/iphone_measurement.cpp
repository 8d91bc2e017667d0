#include <algorithm>
#include <thread>

#include "app/phones/iphones.h"
#include "app/record/feed.h"
#include "catalog/reasons.h"
#include "catalog/recalled.h"
#include "live/deriver.h"
#include "model/raw_json.h"

namespace frameowl::phones {
namespace {

constexpr const char* kSwapRate = "ios.frame.fps";
constexpr const char* kLongestSwap = "ios.frame.time_max";
constexpr const char* kGaugeRate = "ios.foreground.core_animation.fps";
constexpr const char* kSignpostRate = "ios.foreground.frame.signpost_rate";
constexpr const char* kLongestSignpost = "ios.foreground.frame.signpost_time_max";
constexpr const char* kPhoneShare = "ios.device.cpu.share";
constexpr const char* kAppShare = "ios.app.cpu.share";

// One short recording that is not saved.
struct IphoneTake {
  Subject subject;
  std::vector<Tick> ticks;
  // The first that has records.
  std::string display_sample;
  // Of the trace for causes: the seconds that it covered, and its stack samples in them.
  double traced_seconds = 0;
  double stack_samples = 0;

  Measured at(std::size_t tick, std::string_view metric) const {
    const auto found = std::ranges::find(ticks[tick].samples, metric, [](const Sample& sample) {
      return std::string_view(sample.series.metric);
    });
    return found == ticks[tick].samples.end() ? Measured::missing(metrics::reason::kUnsupported)
                                              : found->value;
  }

  // Over the ticks for which `value` has one.
  Measured mean(const std::function<Measured(std::size_t)>& value) const {
    Measured last = Measured::missing(metrics::reason::kWarmup);
    double sum = 0;
    double count = 0;
    for (std::size_t tick = 1; tick < ticks.size(); ++tick) {
      last = value(tick);
      sum += last ? *last : 0;
      count += last ? 1 : 0;
    }
    return count > 0 ? Measured(sum / count) : last;
  }
  Measured mean_of(std::string_view metric) const {
    return mean([&](std::size_t tick) { return at(tick, metric); });
  }
  Measured cpu_outside_app() const {
    return mean([&](std::size_t tick) {
      const Measured phone = at(tick, kPhoneShare);
      const Measured app = at(tick, kAppShare);
      return !phone ? phone : !app ? app : Measured(*phone - *app);
    });
  }
};

void count_traced(devices::TraceSource& source, IphoneTake& take) {
  Nanos reached = 0;
  try {
    while (const std::optional<Stretch> stretch = source.next(reached)) {
      const Interval fresh = stretch->whole.clipped_to({reached, kMaxTime});
      reached = stretch->is_last ? 0 : stretch->whole.end;
      if (fresh.empty() || !stretch->run.saw(Source::kScheduling, fresh)) continue;
      take.traced_seconds += to_seconds(fresh.length());
      take.stack_samples += static_cast<double>(
          std::ranges::count_if(stretch->run.profile.samples,
                                [&](const StackSample& sample) { return fresh.contains(sample.time); }));
    }
  } catch (const LinkError&) {  // NOLINT(bugprone-empty-catch): a refusal shows as time that was not traced.
  }
}

// Ends the trace and waits for its reader, however the recording ends.
class TraceCounter {
 public:
  TraceCounter(std::unique_ptr<devices::TraceSource> source, IphoneTake& take) : source_(std::move(source)) {
    if (source_) thread_ = std::thread([this, &take] { count_traced(*source_, take); });
  }
  TraceCounter(const TraceCounter&) = delete;
  ~TraceCounter() {
    if (!source_) return;
    source_->finish();
    thread_.join();
  }

 private:
  std::unique_ptr<devices::TraceSource> source_;
  std::thread thread_;
};

void record_take(const Platform& platform, const std::string& id, const MeasureOptions& options,
                 devices::LiveOptions live, const std::vector<std::string>& globs, Nanos length,
                 IphoneTake& take) {
  Plan plan = metrics::make_plan("ios", live.app_id, globs);
  live.metrics = plan.metrics;
  const auto source = platform.live_source(id, live);
  take.subject = source->prepare();
  plan.start = live.clock();
  const auto deriver = metrics::make_deriver(plan);
  const TraceCounter counter(live.causes ? platform.trace_source(id, live, *source) : nullptr, take);
  recorder::Feed feed(*source, live.stop);
  for (Nanos time = kTickPeriod; time <= length && !live.stop->cancelled(); time += kTickPeriod) {
    options.stop->wait(std::max<Nanos>(0, plan.start + time - live.clock()));
    if (options.stop->cancelled()) throw LinkError(kCancelled, say("the measurement was stopped"));
    for (const RawEvent& event : feed.take().events) {
      deriver->feed(event);
      if (take.display_sample.empty() && event.source == ios_events::kDisplay && event.value.is_list() &&
          !event.value.items().empty())
        take.display_sample = frameowl::to_json(event.value);
    }
    take.ticks.push_back(deriver->publish(time));
  }
  feed.end();
  if (feed.failure()) std::rethrow_exception(feed.failure());
}

std::string iphone_app_in_front(const AppList& list) {
  for (const AppSummary& app : list.apps) {
    if (app.foreground && app.id != "com.apple.springboard") return app.id;
  }
  throw Error(Error::Kind::kUsage, say("no app is in front on the iPhone"),
              say("Open one that scrolls or plays, or name it with --app."));
}

// The gauge stops at 60, and a tick has its reading of the second that the next tick's frames are of.
CrossCheck check_against_gauge(const IphoneTake& take) {
  const auto where_both = [&](bool gauge) {
    return take.mean([&](std::size_t tick) {
      const Measured swaps = take.at(tick, kSwapRate);
      const Measured read = take.at(tick - 1, kGaugeRate);
      return !swaps ? swaps : !read ? read : Measured(std::min(gauge ? *read : *swaps, 60.0));
    });
  };
  return {"fps_up_to_60",
          say("Frames a second, up to 60"),
          "1/s",
          {{"swaps", say("the display's swaps"), where_both(false)},
           {"gauge", say("Core Animation's gauge"), where_both(true)}},
          0.08,
          2};
}

CrossCheck check_against_signposts(const IphoneTake& take, const char* of_swaps, const char* of_signposts,
                                   CrossCheck check) {
  const Measured any = take.mean_of(of_signposts);
  const auto where_both = [&](const char* metric, const char* other) {
    return take.mean([&](std::size_t tick) {
      return take.at(tick, other) || !any ? take.at(tick, metric) : take.at(tick, other);
    });
  };
  check.readings = {
      {"swaps", say("the display's swaps"), where_both(of_swaps, of_signposts)},
      {"signposts", say("Core Animation's signposts"), any ? where_both(of_signposts, of_swaps) : any}};
  return check;
}

Measured change_between(const Measured& before, const Measured& after) {
  return !before ? before : !after ? after : Measured(*after - *before);
}

}  // namespace

Measurement Iphones::measure(const std::string& id, const MeasureOptions& options) const {
  const std::string app = options.app.empty() ? iphone_app_in_front(apps(id)) : options.app;
  // A rate needs two readings, of which one may come late. The checks are all in the second step.
  const Nanos step = std::max(4 * kSecond, options.duration / 4);
  IphoneTake bare;
  IphoneTake usual;
  IphoneTake traced;
  options.tell(say("Keep the app moving, as evenly as you can, until this has ended."));
  options.tell(say("Reading only the gauges"));
  record_take(*this, id, options, {app}, {kGaugeRate, kPhoneShare, kAppShare}, step, bare);
  options.tell(say("Recording frames from every source"));
  record_take(*this, id, options, {app},
              {kSwapRate, kLongestSwap, "ios.foreground.*", "ios.app.*", kPhoneShare}, 2 * step, usual);
  options.tell(say("Recording with --causes"));
  record_take(*this, id, options, {.app_id = app, .causes = true},
              {kSwapRate, kGaugeRate, kPhoneShare, kAppShare}, step, traced);

  const Subject& phone = usual.subject;
  Measurement measured = {"ios", phone.model, phone.os, phone.connection, phone.simulated};
  const Measured swaps = usual.mean_of(kSwapRate);
  const Measured gauge = usual.mean_of(kGaugeRate);
  // Sources that all say 0 agree, and show nothing.
  if ((!swaps || *swaps < 5) && (!gauge || *gauge < 5)) {
    measured.notes.push_back(
        say("The screen hardly moved, so no frames were compared. Scroll or play all the time."));
  } else {
    measured.checks = {
        check_against_gauge(usual),
        check_against_signposts(usual, kSwapRate, kSignpostRate,
                                {.id = "fps", .title = say("Frames a second"), .unit = "1/s", .amount = 1}),
        check_against_signposts(usual, kLongestSwap, kLongestSignpost,
                                {.id = "longest_frame",
                                 .title = say("The longest frame of a second"),
                                 .unit = "ms",
                                 .share = 0.15,
                                 .amount = 4})};
  }
  const Measured refused = Measured::missing(metrics::reason::kRefused);
  const bool has_trace = traced.traced_seconds > 0;
  measured.costs = {
      {"recording_cpu", say("CPU that a recording adds, of all cores"), "%",
       change_between(bare.cpu_outside_app(), usual.cpu_outside_app())},
      {"recording_fps", say("Change of FPS in a recording"), "1/s",
       change_between(bare.mean_of(kGaugeRate), gauge)},
      {"causes_cpu", say("CPU that --causes adds, of all cores"), "%",
       has_trace ? change_between(bare.cpu_outside_app(), traced.cpu_outside_app()) : refused},
      {"causes_fps", say("Change of FPS with --causes"), "1/s",
       has_trace ? change_between(bare.mean_of(kGaugeRate), traced.mean_of(kGaugeRate)) : refused},
      {"stack_samples", say("Stack samples with --causes"), "1/s",
       has_trace ? Measured(traced.stack_samples / traced.traced_seconds) : refused}};
  std::vector<std::string> warnings = usual.subject.warnings;
  for (const std::string& warning : traced.subject.warnings) {
    if (std::ranges::count(warnings, warning) == 0) warnings.push_back(warning);
  }
  std::ranges::transform(warnings, std::back_inserter(measured.notes),
                         [](const std::string& text) { return catalog::recalled(text); });
  if (!usual.display_sample.empty()) measured.excerpts["display"] = usual.display_sample;
  return measured;
}

}  // namespace frameowl::phones
