#include "live/projector/frame_track.h"

#include <algorithm>

namespace frameowl::metrics {
namespace {

// Far more than any display shows between two ticks. They keep memory and time constant on any input.
constexpr std::size_t kMaxWaiting = 8192;
constexpr std::size_t kMaxGaps = 64;
constexpr std::ptrdiff_t kMaxDisorder = 64;

}  // namespace

void FrameTrack::watch(Nanos time) {
  if (!open_gap_) return;
  const Gap gap = *open_gap_;
  open_gap_.reset();
  lose({gap.stretch.start, std::max(gap.stretch.start, time)}, gap.why);
}

void FrameTrack::unwatch(Nanos time, std::string_view why) {
  if (open_gap_ && open_gap_->why == why) return;
  watch(time);
  open_gap_ = Gap{{time, kMaxTime}, why};
}

void FrameTrack::lose(Interval stretch, std::string_view why) {
  if (gaps_.size() < kMaxGaps) return gaps_.push_back({stretch, why});
  Gap& last = gaps_.back();
  last = {{std::min(last.stretch.start, stretch.start), std::max(last.stretch.end, stretch.end)},
          reason::kEventsLost};
}

void FrameTrack::add(Nanos time, Nanos device_time, std::optional<Nanos> slack, Nanos wait) {
  if (waiting_.size() == kMaxWaiting) {
    lose({waiting_.front().time, time + 1});
    waiting_.clear();
  }
  auto place = waiting_.end();
  // A phone's clock starts again when it restarts, so only near neighbours are compared by it.
  while (place != waiting_.begin() && waiting_.end() - place < kMaxDisorder &&
         (place - 1)->device_time > device_time && time - (place - 1)->time < kSecond) {
    --place;
  }
  waiting_.insert(place, {time, device_time, slack, wait});
}

void FrameTrack::complete_until(Nanos time) { complete_until_ = std::max(complete_until_, time); }

Nanos FrameTrack::known_until() const {
  const auto is_missed = [](const Gap& gap) { return !gap.why.empty() && is_loss(gap.why); };
  Nanos until = complete_until_;
  for (const Gap& gap : gaps_) {
    if (is_missed(gap)) until = std::min(until, gap.stretch.start);
  }
  if (open_gap_) {
    if (!is_missed(*open_gap_)) return 0;
    until = std::min(until, open_gap_->stretch.start);
  }
  return std::max<Nanos>(until, 1);
}

std::optional<Present> FrameTrack::settle(Waiting frame) {
  if (open_gap_ && open_gap_->stretch.contains(frame.time)) return std::nullopt;
  bool follows = last_.has_value();
  for (const Gap& gap : gaps_) {
    if (gap.stretch.contains(frame.time)) return std::nullopt;
    if (last_ && gap.stretch.end > last_->time && gap.stretch.start <= frame.time) follows = false;
  }
  if (follows && frame.device_time <= last_->device_time) return std::nullopt;
  if (last_) frame.time = std::max(frame.time, last_->time);

  Present present{frame.time, std::nullopt, frame.slack};
  if (follows) present.frame_time = std::min(frame.device_time - last_->device_time, frame.wait);
  last_ = frame;
  return present;
}

// Of several gaps, the latest is named.
std::string_view FrameTrack::why_missing(Interval window) const {
  if (open_gap_ && open_gap_->stretch.overlaps(window)) return open_gap_->why;
  for (auto gap = gaps_.rbegin(); gap != gaps_.rend(); ++gap) {
    if (!gap->why.empty() && gap->stretch.overlaps(window)) return gap->why;
  }
  if (complete_until_ >= window.end - 1) return {};
  return open_gap_ ? open_gap_->why : reason::kStale;
}

FrameWindow FrameTrack::take(Nanos tick, std::vector<Present>& presents) {
  for (; !waiting_.empty() && waiting_.front().time <= std::min(tick, complete_until_);
       waiting_.pop_front()) {
    if (const std::optional<Present> frame = settle(waiting_.front())) {
      presents.push_back(*frame);
      settled_.push_back(*frame);
    }
  }
  const Interval stretch{tick - kFrameLag - kTickPeriod, tick - kFrameLag};
  FrameWindow window{why_missing(stretch), {}, PacingMeter()};
  for (; !settled_.empty() && settled_.front().time < stretch.end; settled_.pop_front()) {
    const Present& frame = settled_.front();
    if (window.missing.empty() && stretch.contains(frame.time)) {
      if (window.frames.empty()) window.meter = PacingMeter(judge_);
      window.frames.push_back(frame);
      window.meter.add(frame.frame_time.get());
    }
    judge_.judge(frame.frame_time.get());
  }
  // Before a gap is forgotten, it must have ended its segment and dropped its frames.
  std::erase_if(gaps_, [&](const Gap& gap) {
    if (gap.stretch.end > std::min(stretch.end, complete_until_)) return false;
    if (last_ && gap.stretch.end > last_->time) last_.reset();
    return true;
  });
  return window;
}

}  // namespace frameowl::metrics
