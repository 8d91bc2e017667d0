#include "devices/ios/live/live_source.h"

#include <algorithm>

#include "base/text.h"
#include "devices/ios/link/faults.h"
#include "devices/ios/live/connection.h"

namespace frameowl::devices::ios {
namespace {

constexpr Nanos kReconnectPause = 250 * kMillisecond;

App find_app(Instruments& instruments, const std::string& id) {
  Message next_step = kNoApp.fix;
  for (App& app : installed_apps(instruments)) {
    if (app.bundle_id == id) return std::move(app);
    if (app.type == "User" &&
        (lower_case(app.name) == lower_case(id) || lower_case(app.bundle_id) == lower_case(id))) {
      next_step = say("Did you mean {}? {}", app.bundle_id, kNoApp.fix);
    }
  }
  throw Error(Error::Kind::kUsage, say("the app \"{}\" is not installed on the phone", id), next_step);
}

// Keeps one Connection alive for as long as the recording lasts.
class IphoneSource : public LiveSource {
 public:
  IphoneSource(LiveSetup setup, FindPhone find) : context_{std::move(setup)}, find_(std::move(find)) {
    context_.setup.link.clock = live().clock;
    context_.setup.link.wait_limit.cancellation = live().stop;
    if (live().causes) context_.causes = std::make_shared<TraceQueue>(live().clock);
    // Until there is a recording to take them.
    context_.sink.event = [this](RawEvent event) { early_events_.push_back(std::move(event)); };
  }
  // It may have been prepared and never run.
  ~IphoneSource() override { close_services(); }

  Subject prepare() override {
    connect();
    const PhoneFacts& facts = connection_->facts();
    const App& app = context_.follower->app();
    Subject subject{.platform = "ios",
                    .phone_id = facts.udid,
                    .phone_name = facts.name,
                    .model = facts.model,
                    .os = facts.os,
                    .connection = connection_->on_usb() ? "usb" : "wifi",
                    .simulated = facts.simulated,
                    .app_id = app.bundle_id,
                    .app_name = app.name,
                    .app_version = app.version};
    subject.warnings = warnings();
    return subject;
  }

  void run(const LiveSink& sink) override {
    context_.sink = sink;
    for (RawEvent& event : std::exchange(early_events_, {})) sink.event(std::move(event));
    context_.origin = live().clock();
    while (!live().stop->cancelled()) {
      try {
        connection_ ? connection_->step() : reconnect();
      } catch (const LinkError& error) {
        if (!error.is(kCancelled)) lose_link(error);
      }
    }
    if (connection_) connection_->finish();
    connection_.reset();
    if (context_.causes) context_.causes->close();
  }

  const std::shared_ptr<TraceQueue>& causes() const { return context_.causes; }

 private:
  const LiveOptions& live() const { return context_.setup.live; }

  // A service that never answers takes the connection with it, so the next one does without that service.
  void connect() {
    for (std::set<std::string_view> silent;;) {
      auto connection = std::make_unique<Connection>(find_(context_.setup.link, udid_), context_);
      udid_ = connection->facts().udid;
      if (!context_.follower) {
        context_.follower.emplace(find_app(connection->instruments(), live().app_id));
        if (live().launch) connection->launch();
      }
      try {
        connection->start(silent);
        connection_ = std::move(connection);
        return;
      } catch (const LinkError& error) {
        if (error.is(kCancelled)) {
          connection_ = std::move(connection);  // What has started is closed with it.
          throw;
        }
        if (blames_causes(*connection, error)) continue;
        if (!error.is(kTimeout) || connection->starting().empty() ||
            !silent.insert(connection->starting()).second)
          throw;
      }
    }
  }

  // A phone may answer a request that it cannot serve by silence, or by hanging up. Frames need less.
  bool blames_causes(const Connection& connection, const LinkError& error) const {
    if (context_.origin || connection.starting() != kKernelTrace.source || !context_.causes ||
        context_.causes->refusal())
      return false;
    context_.causes->refuse(error.cause());
    return true;
  }

  void reconnect() {
    live().pass_time ? live().pass_time() : context_.setup.link.wait_limit.within(kReconnectPause).sleep();
    connect();
  }

  void lose_link(const LinkError& error) {
    if (!connection_) return;
    connection_->hand_over_the_rest();
    connection_.reset();
    if (context_.causes) context_.causes->end();
    ++context_.reconnects;
    context_.sink.event(context_.host_event(
        ios_events::kDisconnected, RawValue::dictionary({{"fault", error.id()}, {"cause", error.what()}})));
  }

  void close_services() {
    if (!connection_) return;
    try {
      connection_->instruments().close();
    } catch (const LinkError&) {  // NOLINT(bugprone-empty-catch): hanging up ends the services too.
    }
  }

  std::vector<std::string> warnings() const {
    std::vector<std::string> found = connection_->problems();
    if (context_.setup.needs.power && connection_->on_usb()) {
      found.emplace_back(
          say("Power and energy per frame will be missing on a cable. Record over Wi-Fi to get them."));
    }
    if (OsVersion::parse(connection_->facts().os).release < 14 &&
        std::ranges::count(context_.setup.needs.process_attributes, "cpuUsage") > 0) {
      found.emplace_back(
          say("iOS 13 is said to report an app's CPU about 40 times too low. It is stored as sent."));
    }
    if (!context_.follower->running()) {
      found.emplace_back(
          say("The app is not running, so its metrics will be missing until it starts. --launch starts it."));
    } else if (!context_.follower->in_front()) {
      found.emplace_back(
          say("The app is not in front, so frames and GPU gauges will be missing until it is."));
    }
    return found;
  }

  LiveContext context_;
  FindPhone find_;
  std::string udid_;
  std::vector<RawEvent> early_events_;
  std::unique_ptr<Connection> connection_;
};

class QueuedTrace : public TraceSource {
 public:
  explicit QueuedTrace(std::shared_ptr<TraceQueue> queue) : queue_(std::move(queue)) {}

  std::optional<Stretch> next(Nanos keep_from) override { return queue_->next(keep_from); }
  void finish() override { queue_->finish(); }

 private:
  std::shared_ptr<TraceQueue> queue_;
};

}  // namespace

std::unique_ptr<TraceSource> trace_source_of(LiveSource& live) {
  const std::shared_ptr<TraceQueue>& queue = dynamic_cast<IphoneSource&>(live).causes();
  return queue && !queue->refusal() ? std::make_unique<QueuedTrace>(queue) : nullptr;
}

std::unique_ptr<LiveSource> make_live_source(LiveSetup setup, FindPhone find) {
  return std::make_unique<IphoneSource>(std::move(setup), std::move(find));
}

}  // namespace frameowl::devices::ios
