#include "devices/android/live/frame_poller.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "devices/android/adb/quote.h"
#include "import/dumpsys/app_reports.h"
#include "import/dumpsys/frame_timeline.h"
#include "import/dumpsys/layers.h"
#include "model/live/android_events.h"

namespace frameowl::devices::android {
namespace {

constexpr Nanos kShortestPoll = 100 * kMillisecond;
constexpr Nanos kLongestPoll = 500 * kMillisecond;
// A short history lasts 533 ms once the display has switched to 120 Hz.
constexpr Nanos kLongestPollOfShortHistory = 300 * kMillisecond;
// An app that has just got a layer is likely to add another.
constexpr Nanos kEarlySurveyPeriod = 3 * kSecond;
constexpr Nanos kSurveyPeriod = 10 * kSecond;
constexpr int kFirstSdkWithAdaptiveRefresh = 35;

Nanos poll_period(const dumpsys::Latency& latency) {
  // A layer may come at any moment, with a short history.
  if (latency.refresh_period == 0) return kLongestPollOfShortHistory;
  return std::clamp(latency.least_history() / 3, kShortestPoll,
                    latency.has_short_history() ? kLongestPollOfShortHistory : kLongestPoll);
}

}  // namespace

void FramePoller::begin(Shell& shell, int sdk) {
  if (sdk >= kFirstSdkWithAdaptiveRefresh) {
    target_.send(android_events::kDisplayModes,
                 target_.ask(shell, "dumpsys SurfaceFlinger --displays | grep minFrameIntervalNs"));
  }
  send_histogram(shell);
}

// The system reads it from memory that it shares with the app, so unlike gfxinfo it wakes no app.
void FramePoller::send_histogram(Shell& shell) {
  const std::string& name = target_.package().name;
  Reply reply = target_.ask(
      shell, fmt::format("dumpsys -t 2 graphicsstats | grep -E '^(Package|HISTOGRAM): ' | grep -A 1 -F {}",
                         shell_word("Package: " + name)));
  reply.output.out = dumpsys::frame_histogram_lines(reply.output.out, name);
  target_.send(android_events::kFrameHistogram, reply);
}

void FramePoller::send(const LayerDump& dump) {
  RawValue fields = RawValue::dictionary({{"layer", dump.layer}, {"read", dump.reply.read}});
  if (end_) fields.add("until", *end_);
  target_.send(feed_ == FrameFeed::kTimeline ? android_events::kTimeline : android_events::kLatency,
               dump.reply, std::move(fields));
}

bool FramePoller::has_long_interval(const LayerDump& dump) const {
  Nanos previous = newest_;
  for (const dumpsys::LatencyFrame& frame : dump.latency.frames) {
    if (previous > 0 && frame.present - previous > android_events::kLongInterval) return true;
    previous = std::max(previous, frame.present);
  }
  return false;
}

LayerDump FramePoller::read_frames(Shell& shell) {
  if (feed_ == FrameFeed::kTimeline) return choose_in_timeline(target_, shell, layer_);
  LayerDump dump = layer_.empty() ? LayerDump{} : read_layer(target_, shell, layer_);
  const bool is_still = dump.newest() <= newest_;
  if (has_rival_.exchange(false) || is_still) return survey_layers(target_, shell, dump, is_still);
  if (const Nanos now = target_.now(); now >= next_survey_) {
    next_survey_ = now + (now - chosen_at_ < kSurveyPeriod ? kEarlySurveyPeriod : kSurveyPeriod);
    const std::scoped_lock lock(mutex_);
    to_survey_ = dump;
  }
  return dump;
}

Nanos FramePoller::poll(Shell& shell) {
  if (feed_ == FrameFeed::kNone) {
    target_.send(android_events::kNoFrames,
                 {.command = std::string(android_events::kNoSource), .asked = target_.now()});
    return kLongestPoll;
  }
  Polled polled{read_frames(shell)};
  const LayerDump& dump = polled.dump;
  if (dump.layer != layer_) {
    target_.note_change();
    chosen_at_ = target_.now();
    next_survey_ = chosen_at_ + kEarlySurveyPeriod;
  }
  const bool is_new = dump.newest() > newest_ + dumpsys::kTimelineRounding;
  if (is_new && !dumpsys::is_surface_view(dump.layer)) {
    polled.needs_histogram = has_polled_ && has_long_interval(dump);
    polled.needs_framestats = target_.wants_framestats();
  }
  has_polled_ = true;
  layer_ = dump.layer;
  if (dump.newest() > 0) newest_ = dump.newest();
  const Nanos period = poll_period(dump.latency);
  const std::scoped_lock lock(mutex_);
  if (waiting_.empty() && !polled.needs_histogram && !polled.needs_framestats) {
    send(dump);
  } else {
    waiting_.push_back(std::move(polled));
  }
  return period;
}

bool FramePoller::assist(Shell& shell) {
  std::unique_lock lock(mutex_);
  // One answer serves all the polls from before it was asked for.
  const std::size_t served = waiting_.size();
  const bool needs_histogram = std::ranges::any_of(waiting_, &Polled::needs_histogram);
  const bool needs_framestats = std::ranges::any_of(waiting_, &Polled::needs_framestats);
  const std::optional<LayerDump> current = served == 0 ? std::exchange(to_survey_, {}) : std::nullopt;
  lock.unlock();
  if (current && survey_layers(target_, shell, *current, false).layer != current->layer) has_rival_ = true;
  if (needs_histogram) send_histogram(shell);
  if (needs_framestats) {
    target_.send(android_events::kFramestats,
                 target_.ask(shell, command_line({"dumpsys", "-t", "1", "gfxinfo", target_.package().name,
                                                  "framestats"})));
  }
  lock.lock();
  for (std::size_t sent = 0; sent < served; ++sent, waiting_.pop_front()) send(waiting_.front().dump);
  return served > 0 || current;
}

bool FramePoller::poll_after(Shell& shell, Nanos end) {
  to_survey_.reset();
  assist(shell);
  end_ = end;
  next_survey_ = kMaxTime;
  const Nanos before = newest_;
  poll(shell);
  assist(shell);
  return newest_ > before + dumpsys::kTimelineRounding;
}

}  // namespace frameowl::devices::android
