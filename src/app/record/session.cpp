#include "app/record/session.h"

#include <algorithm>

#include "model/live/traced_time.h"

namespace frameowl::recorder {
namespace {

// Besides each tick, so that well under a second is lost if the process is killed.
constexpr Nanos kSavePeriod = 400 * kMillisecond;

RecordingInfo with_planned_duration(RecordingInfo info, Nanos limit) {
  info.planned_duration = limit == kMaxTime ? 0 : limit;
  return info;
}

}  // namespace

Session::Session(const std::string& path, RecordingInfo info, bool replace, Nanos limit)
    : info_(with_planned_duration(std::move(info), limit)),
      deriver_(metrics::make_deriver(info_.plan)),
      writer_(path, info_, replace),
      limit_(limit) {}

void Session::feed(const RawEvent& event) {
  publish_until(event.arrival - info_.plan.start - 1);
  writer_.add(event);
  deriver_->feed(event);
}

void Session::advance(Nanos now) {
  publish_until(now);
  if (unannounced_ticks_.empty() && now - saved_at_ < kSavePeriod) return;
  saved_at_ = now;
  save();
}

void Session::publish_until(Nanos time) {
  for (; next_tick_ <= std::min(time, limit_); next_tick_ += kTickPeriod) {
    writer_.add(unannounced_ticks_.emplace_back(deriver_->publish(next_tick_)));
  }
}

void Session::save() {
  writer_.commit();
  for (const Tick& tick : std::exchange(unannounced_ticks_, {})) listener_.tick(tick);
}

void Session::mark(const Mark& mark) {
  writer_.add(mark);
  save();
  listener_.mark(mark);
}

void Session::attach(Attachment attachment, std::string_view bytes) {
  attachment.size = bytes.size();
  attachment.id = writer_.attach(attachment, bytes);
  save();
  if (is_file(attachment)) listener_.attachment(attachment);
}

void Session::fail(const std::string& why) {
  info_.failures.push_back(why);
  writer_.update(info_);
  save();
}

void Session::stop(Nanos now) {
  info_.duration = limit_ = std::clamp<Nanos>(now, 0, limit_);
  publish_until(limit_);
  save();
}

void Session::close() {
  if (std::exchange(closed_, true)) return;
  info_.frames_known_until = deriver_->frames_known_until();
  Tick closing = deriver_->close(next_tick_);
  closing.closing = true;
  writer_.add(unannounced_ticks_.emplace_back(std::move(closing)));
  save();
}

const RecordingInfo& Session::finish(RecordingInfo::State state) {
  close();
  info_.duration = std::max(info_.duration, next_tick_ - kTickPeriod);
  info_.state = state;
  writer_.finish(info_);
  return info_;
}

}  // namespace frameowl::recorder
