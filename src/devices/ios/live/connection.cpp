#include "devices/ios/live/connection.h"

#include <algorithm>
#include <utility>

#include "devices/ios/link/faults.h"

namespace frameowl::devices::ios {
namespace {

constexpr Nanos kLongestWait = 250 * kMillisecond;
constexpr Nanos kRetryPeriod = 10 * kSecond;
constexpr Nanos kClockPeriod = 10 * kSecond;
// By then the kernel trace has delivered what it held.
constexpr Nanos kLastDelivery = kDisplayPeriod + 150 * kMillisecond;
constexpr int kMaxEventsAtOnce = 1000;

bool leaves_link_usable(const LinkError& error) {
  return error.is(kServiceMissing) || error.is(kTraceBusy) || error.is(kTraceRefused) || error.is(kRefused) ||
         error.is(kBadData);
}

}  // namespace

Connection::Connection(const Attachment& attachment, LiveContext& run)
    : context_(run),
      attachment_(attachment),
      phone_(attachment, run.setup.link),
      instruments_(phone_.open_instruments(), run.setup.link),
      info_(instruments_) {
  for (const FeedKind& kind : feeds_for(run.setup)) feeds_.push_back({kind});
}

void Connection::launch() {
  ProcessControl control(instruments_);
  control.launch(context_.follower->app().bundle_id);
  control.close();
}

void Connection::start(const std::set<std::string_view>& silent) {
  held_back_.emplace();
  const RawValue& offered = instruments_.capabilities();
  read_clock();
  context_.follower->see(info_.processes(), clock_read_at_);
  emit_host(ios_events::kConnected,
            RawValue::dictionary({{"connection", on_usb() ? "usb" : "wifi"},
                                  {"reconnects", context_.reconnects},
                                  {"reads_reports", true},
                                  {"page_size", offered["com.apple.instruments.target.user-page-size"]},
                                  {"cores", offered["com.apple.instruments.target.logical-cpus"]}}));
  emit_host(ios_events::kTarget, context_.follower->target());
  for (Feed& feed : feeds_) {
    starting_ = feed.kind.service.source;
    if (!silent.contains(starting_)) {
      start_feed(feed);
      continue;
    }
    fail(feed, LinkError(kTimeout, say("{} did not answer", feed.kind.service.channel)));
    feed.due = kMaxTime;
  }
  starting_ = {};
  std::vector<RawEvent> events = *std::exchange(held_back_, std::nullopt);
  for (RawEvent& event : events) emit(std::move(event));
}

std::vector<std::string> Connection::problems() const {
  std::vector<std::string> found;
  for (const Feed& feed : feeds_) {
    if (!feed.problem.empty()) found.push_back(feed.problem);
  }
  return found;
}

void Connection::emit(RawEvent event) {
  held_back_ ? held_back_->push_back(std::move(event)) : context_.sink.event(std::move(event));
}

void Connection::guarded(Feed& feed, const std::function<void()>& action) {
  try {
    action();
  } catch (const LinkError& error) {
    // The battery has a connection of its own.
    const bool apart = feed.kind.service.source == kBattery.source && !error.is(kCancelled);
    if (!apart && !leaves_link_usable(error)) throw;
    info_.hardware();  // Throws if it was the link after all.
    fail(feed, error);
  }
}

void Connection::fail(Feed& feed, const LinkError& error) {
  stop_feed(feed);
  feed.due = error.is(kServiceMissing) ? kMaxTime : context_.now() + kRetryPeriod;
  feed.problem =
      (error.is(kTraceBusy) ? say("{} will be missing: {}. Stop that tool, and they come by themselves.",
                                  feed.kind.gives, error.what())
                            : say("{} will be missing: {}.", feed.kind.gives, error.what()))
          .english();
  emit_host(ios_events::kFailed,
            RawValue::dictionary(
                {{"source", feed.kind.service.source}, {"fault", error.id()}, {"cause", error.what()}}));
}

void Connection::start_feed(Feed& feed) {
  feed.generation = context_.follower->generation();
  feed.due = kMaxTime;
  if (feed.kind.per_process && !context_.follower->running()) return;
  guarded(feed, [&] {
    feed.hooks = feed.kind.start({phone_, instruments_, context_, [this](RawEvent event) {
                                    filter_.keep(event, *context_.follower);
                                    emit(std::move(event));
                                  }});
    feed.problem = feed.hooks->warning;
    if (feed.hooks->poll) feed.due = next_poll(feed.kind);
    emit_host(ios_events::kStarted, RawValue::dictionary({{"source", feed.kind.service.source}}));
  });
}

void Connection::stop_feed(Feed& feed) {
  const std::optional<FeedHooks> hooks = std::exchange(feed.hooks, std::nullopt);
  instruments_.close(feed.kind.service);
  if (hooks && hooks->stopped) hooks->stopped();
}

// Midway between ticks, so that each tick gets one answer however the delay varies.
Nanos Connection::next_poll(const FeedKind& kind) const {
  const Nanos half = std::min(kind.period, kTickPeriod) / 2;
  const Nanos first = context_.origin.value_or(context_.now()) + half;
  const Nanos soonest = context_.now() + half / 2;
  return soonest <= first ? first : first + ((soonest - first - 1) / kind.period + 1) * kind.period;
}

void Connection::read_clock() {
  const ClockReading reading = info_.clock();
  clock_read_at_ = reading.host.start;
  context_.timebase = reading.timebase;
  if (context_.causes) context_.causes->read_clock(reading);
}

bool Connection::traces_display() const {
  return std::ranges::any_of(
      feeds_, [](const Feed& feed) { return feed.hooks && feed.kind.service.source == kKernelTrace.source; });
}

void Connection::look_for_kill_report(bool is_last_chance) {
  if (std::optional<RawValue> report =
          kills_.look(attachment_, context_.setup.link, context_.now(), is_last_chance))
    emit_host(ios_events::kKillReport, std::move(*report));
}

// While no swaps come, only an answer from the phone shows that the screen is still and the link is not.
Nanos Connection::clock_due() const {
  const bool frames_matter = context_.follower->in_front() || clock_read_at_ < moved_at_ + kSecond;
  const Nanos usual = clock_read_at_ + kClockPeriod;
  if (!frames_matter || !traces_display()) return usual;
  return std::min(usual, std::max(clock_read_at_ + kDisplayPeriod, swaps_heard_at_ + kDisplayPeriod * 6 / 5));
}

bool Connection::serve_what_is_due() {
  const Nanos now = context_.now();
  bool served = false;
  for (Feed& feed : feeds_) {
    if (feed.due > now) continue;
    served = true;
    if (!feed.hooks) {
      start_feed(feed);
      continue;
    }
    feed.due = next_poll(feed.kind);
    guarded(feed, feed.hooks->poll);
  }
  if (clock_due() <= now) {
    served = true;
    read_clock();
  }
  if (context_.follower->list_is_due(now)) {
    served = true;
    list_processes();
  }
  look_for_kill_report(false);
  return served;
}

void Connection::list_processes() {
  const Nanos asked = context_.now();
  const bool ask_for_one = context_.follower->running() && phone_.version() >= kFirstToTellOfOneProcess;
  const std::optional<Process> one = ask_for_one ? info_.process(context_.follower->pid()) : std::nullopt;
  const std::vector<Process> processes = one ? std::vector{*one} : info_.processes();
  const std::int64_t news = context_.follower->news();
  drain(0);
  if (news == context_.follower->news()) follow(context_.follower->see(processes, asked));
}

void Connection::step() {
  if (const std::function<void()>& pass_time = context_.setup.live.pass_time) {
    drain_all_that_was_sent();
    if (serve_what_is_due()) drain_all_that_was_sent();
    return pass_time();
  }
  Nanos due = clock_due();
  for (const Feed& feed : feeds_) due = std::min(due, feed.due);
  drain(std::clamp<Nanos>(due - context_.now(), 0, kLongestWait));
  serve_what_is_due();
}

// A simulated phone pushes after it has answered, so the second answer follows the first one's pushes.
void Connection::drain_all_that_was_sent() {
  info_.hardware();
  info_.hardware();
  drain(0);
}

void Connection::drain(Nanos wait) {
  for (int count = 0; count < kMaxEventsAtOnce; ++count) {
    std::optional<RawEvent> event = instruments_.next_event(count == 0 ? wait : 0);
    if (!event) return;
    handle(std::move(*event));
  }
}

void Connection::handle(RawEvent event) {
  const auto feed =
      std::ranges::find(feeds_, event.source, [](const Feed& each) { return each.kind.service.source; });
  const bool ends = event.selector == "_channelCanceled:";
  bool wanted = !ends && event.source != kScreenshot.source;
  if (feed != feeds_.end() && feed->hooks) {
    guarded(*feed, [&] {
      if (ends) throw LinkError(kRefused, say("the phone ended {}", event.source));
      if (feed->hooks->inspect) wanted = feed->hooks->inspect(event);
    });
  }
  if (!wanted || !filter_.keep(event, *context_.follower)) return;
  if (event.source == kKernelTrace.source && event.value.is_list() && !event.value.items().empty()) {
    swaps_heard_at_ = event.arrival;
  }
  std::optional<RawValue> change;
  if (event.source == kAppState.source && event.selector == "applicationStateNotification:") {
    change = context_.follower->hear_state(event.value.at(0));
  } else if (event.source == kProcessControl.source) {
    kills_.hear(event);
    change = context_.follower->hear_exit(event.value.at(0).integer().value_or(0));
  }
  emit(std::move(event));
  follow(std::move(change));
}

void Connection::follow(std::optional<RawValue> change) {
  if (!change) return;
  moved_at_ = context_.now();
  emit_host(ios_events::kTarget, std::move(*change));
  for (Feed& feed : feeds_) {
    if (feed.kind.per_process &&
        (feed.generation != context_.follower->generation() || !context_.follower->running())) {
      stop_feed(feed);
      start_feed(feed);
    } else if (feed.hooks && feed.hooks->target_changed) {
      guarded(feed, feed.hooks->target_changed);
    }
  }
}

void Connection::finish() {
  const bool awaits_swaps = !held_back_ && traces_display() && context_.follower->in_front();
  bool has_all = false;
  if (awaits_swaps) emit_host(ios_events::kEnding, RawValue::dictionary());
  try {
    if (awaits_swaps && !context_.setup.live.pass_time) instruments_.linger(kLastDelivery);
    instruments_.close();
    has_all = awaits_swaps;
  } catch (const LinkError&) {  // NOLINT(bugprone-empty-catch): hanging up ends the services too.
  }
  hand_over_the_rest();
  if (has_all) emit_host(ios_events::kDrained, RawValue::dictionary());
  look_for_kill_report(true);
}

void Connection::hand_over_the_rest() {
  if (held_back_) return;
  try {
    while (std::optional<RawEvent> event = instruments_.next_event(0)) {
      if (event->source == kScreenshot.source || !filter_.keep(*event, *context_.follower)) continue;
      if (event->source == kProcessControl.source) kills_.hear(*event);
      emit(std::move(*event));
    }
  } catch (const LinkError&) {  // NOLINT(bugprone-empty-catch): a lost link throws once its queue is empty.
  }
}

}  // namespace frameowl::devices::ios
