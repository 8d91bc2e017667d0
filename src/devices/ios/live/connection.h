#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "devices/ios/live/app_filter.h"
#include "devices/ios/live/feeds.h"
#include "devices/ios/live/kill_watch.h"
#include "devices/wire/fault.h"

namespace frameowl::devices::ios {

// A recording's services on one link to the phone. A service that fails is reported and tried again later; a
// LinkError that leaves here means that the link is lost.
class Connection {
 public:
  Connection(const Attachment& attachment, LiveContext& run);

  const PhoneFacts& facts() const { return phone_.facts(); }
  bool on_usb() const { return attachment_.route == Attachment::Route::kUsb; }
  Instruments& instruments() { return instruments_; }

  void launch();
  // Starts the services but for the `silent` ones. The sink hears nothing unless it succeeds.
  void start(const std::set<std::string_view>& silent);
  // The source of the service that start() was at when it threw.
  std::string_view starting() const { return starting_; }
  // A warning for each service that has failed.
  std::vector<std::string> problems() const;

  // Waits a short while at most, hands on events, and polls what is due.
  void step();
  // Waits for the swaps that are on their way, closes the services, and hands on all that came.
  void finish();
  // Once the link is closed or lost: hands on the events that are still queued.
  void hand_over_the_rest();

 private:
  struct Feed {
    FeedKind kind;
    std::optional<FeedHooks> hooks;
    // For a running feed its next poll; else its next start.
    Nanos due = 0;
    std::string problem;
    std::int64_t generation = 0;
  };

  void emit(RawEvent event);
  void emit_host(std::string_view selector, RawValue value) {
    emit(context_.host_event(selector, std::move(value)));
  }
  // Runs a step of one feed, and reports the feed as failed if the fault is only its own.
  void guarded(Feed& feed, const std::function<void()>& action);
  void fail(Feed& feed, const LinkError& error);
  void start_feed(Feed& feed);
  void stop_feed(Feed& feed);
  Nanos next_poll(const FeedKind& kind) const;
  bool serve_what_is_due();
  Nanos clock_due() const;
  void read_clock();
  void look_for_kill_report(bool is_last_chance);
  bool traces_display() const;
  void list_processes();
  void drain(Nanos wait);
  void drain_all_that_was_sent();
  void handle(RawEvent event);
  void follow(std::optional<RawValue> change);

  LiveContext& context_;
  Attachment attachment_;
  Phone phone_;
  Instruments instruments_;
  DeviceInfo info_;
  AppFilter filter_;
  KillWatch kills_;
  std::vector<Feed> feeds_;
  std::optional<std::vector<RawEvent>> held_back_;
  std::string_view starting_;
  Nanos clock_read_at_ = 0;
  Nanos swaps_heard_at_ = 0;
  Nanos moved_at_ = -kMaxTime;
};

}  // namespace frameowl::devices::ios
